//! As much HTTP as one author's browser needs: a thread and a connection for each request.
//!
//! The small servers that need no async runtime either share a few threads among kept-alive connections, which a
//! waiting page would use up, or cannot say which port they were given.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use varn_engine::sim::STACK_SIZE;

const LONGEST_HEAD: u64 = 64 << 10;
const LONGEST_BODY: u64 = 16 << 20;
const MOST_HEADERS: usize = 100;
const MOST_CONNECTIONS: usize = 200;
const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Request {
    pub method: String,
    /// With its query.
    pub path: String,
    headers: Vec<(String, String)>,
    rest: BufReader<TcpStream>,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, &'static str)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// It is only read on request, so a stranger's is never held.
    pub fn body(&mut self) -> io::Result<Vec<u8>> {
        let length =
            self.header("content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
        let mut limited = (&mut self.rest).take(length);
        if length > LONGEST_BODY {
            // A browser does not read the answer until it has sent everything.
            io::copy(&mut limited, &mut io::sink())?;
            return Err(io::Error::other(format!(
                "That is more than the {} MB that the studio takes.",
                LONGEST_BODY >> 20
            )));
        }
        let mut body = Vec::new();
        limited.read_to_end(&mut body).map(|_| body)
    }
}

impl Response {
    pub fn new(status: u16, media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: vec![("Content-Type", media_type)], body: body.into() }
    }

    pub fn refusal(status: u16, reason: impl Into<String>) -> Self {
        Self::new(status, "text/plain; charset=utf-8", reason.into())
    }
}

pub fn serve(
    listener: &TcpListener,
    answer: impl Fn(&mut Request) -> Response + Send + Sync + 'static,
) {
    let answer = Arc::new(answer);
    for stream in listener.incoming().flatten() {
        if Arc::strong_count(&answer) <= MOST_CONNECTIONS {
            let answer = answer.clone();
            // A browser that has gone away needs no answer, and no word to the author.
            let _ = std::thread::Builder::new()
                .stack_size(STACK_SIZE)
                .spawn(move || _ = exchange(stream, &*answer));
        }
    }
}

fn exchange(mut stream: TcpStream, answer: &dyn Fn(&mut Request) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    stream.set_nodelay(true)?;
    let response = match read(BufReader::new(stream.try_clone()?))? {
        Some(mut request) => answer(&mut request),
        None => Response::refusal(400, "This is not an HTTP request."),
    };
    let headers: String =
        response.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let Response { status, body, .. } = response;
    let head = format!(
        "HTTP/1.1 {status} \r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat())?;
    // Closing with some of the request unread would reset the connection, and lose the answer.
    stream.shutdown(std::net::Shutdown::Write)?;
    io::copy(&mut stream.take(LONGEST_BODY), &mut io::sink()).map(drop)
}

fn read(mut rest: BufReader<TcpStream>) -> io::Result<Option<Request>> {
    let mut head = Vec::new();
    let mut limited = (&mut rest).take(LONGEST_HEAD);
    while limited.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut parsed = httparse::Request::new(&mut headers);
    if !parsed.parse(&head).is_ok_and(|status| status.is_complete()) {
        return Ok(None);
    }
    let headers =
        parsed.headers.iter().map(|it| (it.name.into(), String::from_utf8_lossy(it.value).into()));
    Ok(Some(Request {
        method: parsed.method.unwrap_or_default().into(),
        path: parsed.path.unwrap_or_default().into(),
        headers: headers.collect(),
        rest,
    }))
}
