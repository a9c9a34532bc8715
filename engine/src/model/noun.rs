//! Guesses at the `article` and `plural` that an author left out.

pub struct Noun<'a> {
    /// Empty for a proper name.
    pub article: &'a str,
    pub name: &'a str,
}

impl<'a> Noun<'a> {
    pub fn new(name: &'a str, article: Option<&'a str>) -> Self {
        let leading = name.split_once(' ').filter(|(first, _)| {
            ["a", "an", "the", "some", "your"]
                .iter()
                .any(|article| first.eq_ignore_ascii_case(article))
        });
        match (article, leading) {
            (None, Some((article, name))) => Self { article, name },
            (Some("none"), _) => Self { article: "", name },
            (Some(article), _) => Self { article, name },
            (None, None) => Self { article: guess_article(name), name },
        }
    }

    pub fn is_plural(&self) -> bool {
        self.article.eq_ignore_ascii_case("some") && looks_plural(self.name)
    }
}

fn guess_article(name: &str) -> &'static str {
    let starts =
        |beginnings: &[&str]| beginnings.iter().any(|beginning| name.starts_with(beginning));
    let is_mass = ["armor", "armour", "mail", "water", "gold", "money", "food"]
        .contains(&split_at_head(name).1);
    if !name.starts_with(char::is_lowercase) {
        ""
    } else if looks_plural(name) || is_mass {
        "some"
    } else if starts(&["a", "e", "i", "o", "u", "é", "hour", "heir", "honest", "hono"])
        && !starts(&[
            "unic", "unif", "unio", "uniq", "unit", "univ", "use", "ute", "one-", "one ", "eu",
            "ewe",
        ])
    {
        "an"
    } else {
        "a"
    }
}

/// The word that says what a thing is: the "sack" of "old sack of coins".
pub fn head_of(name: &str) -> &str {
    split_at_head(name).1
}

/// Splits a name around its head noun: "old ", "sack", " of coins".
fn split_at_head(name: &str) -> (&str, &str, &str) {
    let ends_head = |&at: &usize| {
        [" of ", " with ", " in ", " ("].iter().any(|word| name[at..].starts_with(word))
    };
    let end = name.match_indices(' ').map(|space| space.0).find(ends_head).unwrap_or(name.len());
    let start = name[..end].rfind(' ').map_or(0, |space| space + 1);
    (&name[..start], &name[start..end], &name[end..])
}

fn looks_plural(name: &str) -> bool {
    let word = split_at_head(name).1;
    word.ends_with('s')
        && !["ss", "us", "is", "'s", "lens", "cyclops", "atlas", "canvas", "chaos", "gas"]
            .iter()
            .any(|ending| word.ends_with(ending))
}

/// The `stated` plural if there is one, or else a guess from the name.
pub fn plural_of(name: &str, stated: Option<&str>) -> String {
    let name = Noun::new(name, None).name;
    if stated.is_some() || looks_plural(name) {
        return stated.unwrap_or(name).into();
    }
    let (before, word, after) = split_at_head(name);
    let is_vowel_y = ["ay", "ey", "oy", "uy"].iter().any(|ending| word.ends_with(ending));
    let endings = [
        ("human", "humans"),
        ("shaman", "shamans"),
        ("talisman", "talismans"),
        ("man", "men"),
        ("child", "children"),
        ("knife", "knives"),
        ("mouse", "mice"),
        ("tooth", "teeth"),
        ("goose", "geese"),
        ("loaf", "loaves"),
        ("leaf", "leaves"),
        ("lf", "lves"),
        ("arf", "arves"),
        ("thief", "thieves"),
    ];
    if word == "louse" {
        return format!("{before}lice{after}");
    }
    let irregular =
        endings.iter().find_map(|(one, many)| Some(format!("{}{many}", word.strip_suffix(one)?)));
    let plural = irregular.unwrap_or_else(|| match word.strip_suffix('y') {
        Some(stem) if !is_vowel_y => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|ending| word.ends_with(ending)) => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    });
    format!("{before}{plural}{after}")
}
