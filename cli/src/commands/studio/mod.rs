//! `varn studio`.
//!
//! The game lives on the main thread, in the same session as `varn play`'s. Each request has a thread of its own, and
//! simulations have theirs. All of them post what they know on a board, which every open page waits on.

mod balance;
mod board;
mod chance;
mod console;
mod edits;
mod http;
mod job;
mod protocol;
mod routes;
mod store;
mod studies;
mod tests_panel;
mod time_panel;

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use varn_engine::studio::Checked;
use varn_engine::{Game, Reply};

use crate::failure::Failure;
use crate::host::folder::{Folder, SAVES};
use crate::host::saves::SaveFolder;
use crate::host::session::Session;
use crate::host::target::Target;
use crate::host::watch::{self, Signal, Watch};
use crate::host::{interrupt, simulation};
use crate::output;
use console::Studio;
use routes::Server;

#[derive(clap::Args)]
pub struct Args {
    /// The adventure's folder
    #[arg(default_value = ".")]
    path: PathBuf,
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Fixes the dice. The last game goes on, unless it had another seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Watch by looking at the files often, for drives that send no events
    #[arg(long)]
    poll: bool,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let folder = Folder::open(&args.path)?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(|error| {
        Failure::Other(format!(
            "port {} cannot be used: {error}; --port 0 picks a free one",
            args.port
        ))
    })?;
    let (sender, signals) = mpsc::channel();
    // Watching starts before loading, so that no save falls between the two.
    let mut watch =
        if args.poll { Watch::polling(&folder) } else { Watch::new(&folder, sender.clone()) };
    let (request_sender, requests) = mpsc::channel();
    let server = Arc::new(Server::new(
        &folder,
        listener.local_addr()?.port(),
        sender.clone(),
        request_sender,
    ));
    let address = server.address();
    let serving = server.clone();
    std::thread::spawn(move || http::serve(&listener, move |request| serving.answer(request)));
    output::print(&format!("The studio is at {address}\n"))?;
    output::eprint("That address lets whoever has it change this adventure. Ctrl-C stops.\n");
    if !args.no_open && open::that_detached(&address).is_err() {
        output::eprint("No browser could be opened. Paste the address into one.\n");
    }

    let seed = args.seed.unwrap_or_else(simulation::new_seed);
    let (mut game, opening) = start_when_valid(&folder, seed, &server, (&mut watch, &signals));
    let saves = SaveFolder::at(folder.root.join(SAVES));
    game.set_saves(saves.clone());
    let studio = Studio::new(server, requests, &mut game, &opening, args.seed);
    let waker = sender.clone();
    // Sending only fails once nobody listens.
    interrupt::on_termination(move || _ = waker.send(Signal::Wake));
    let session = Session::new(game, Target::Folder(folder), saves, Box::new(studio), sender);
    let played = session.run(Some(watch), &signals);
    interrupt::exit_if_terminating();
    Ok(played?)
}

/// Until the adventure loads, the page has its errors and its tables.
fn start_when_valid(
    folder: &Folder,
    seed: u64,
    server: &Server,
    (watch, signals): (&mut Watch, &Receiver<Signal>),
) -> (Game, Reply) {
    loop {
        let tried = watch::contents(folder);
        if let Ok(started) = Game::new(folder.clone(), seed) {
            return started;
        }
        server.post_problems(Checked::of_files(folder), true);
        while watch::contents(folder) == tried {
            watch.next(signals);
        }
    }
}
