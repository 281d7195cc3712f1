//! The client's languages, which are the folders in `text/`: the one that a browser asks for, and
//! its words, written into the pages so that they cost no request and nothing shows before them.

use std::collections::BTreeMap;

use serde_json::Value;

use super::files::{BadFile, Files};

const ENGLISH: &str = "en";
const RIGHT_TO_LEFT: [&str; 4] = ["ar", "fa", "he", "ur"];

type Messages = BTreeMap<String, String>;

pub(super) struct Language {
    pub tag: String,
    /// Each file of its catalogue, by its name without `.json`.
    areas: BTreeMap<String, Messages>,
}

/// The language and the area of a catalogue's file.
fn catalogue_of(file: &str) -> Option<(&str, &str)> {
    let within = file.strip_prefix("text/")?.strip_suffix(".json")?;
    within.split_once('/')
}

/// Reads every catalogue. English is first, and fills the gaps of a translation that is under way.
pub(super) fn read(files: &Files) -> Result<Vec<Language>, BadFile> {
    let mut found: BTreeMap<&str, BTreeMap<String, Messages>> = BTreeMap::new();
    for (name, bytes) in files {
        if let Some((tag, area)) = catalogue_of(name) {
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            let messages = serde_json::from_slice(json).map_err(|it| BadFile::new(name, it))?;
            found.entry(tag).or_default().insert(area.into(), messages);
        }
    }
    let english = found.remove(ENGLISH).unwrap_or_default();
    let all = [(ENGLISH, BTreeMap::new())].into_iter().chain(found);
    let languages = all.map(|(tag, own)| {
        let mut areas = english.clone();
        for (area, messages) in own {
            areas.entry(area).or_default().extend(messages);
        }
        let tag = tag.to_owned();
        Language { tag, areas }
    });
    Ok(languages.collect())
}

impl Language {
    /// Its catalogue as it is served.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.areas.iter().map(|(area, messages)| {
            let json = Value::from_iter(messages.clone()).to_string();
            (format!("text/{}/{area}.json", self.tag), json.into())
        })
    }

    /// Whether a file is any but another language's.
    pub fn needs(&self, file: &str) -> bool {
        catalogue_of(file).is_none_or(|(tag, _)| tag == self.tag)
    }

    /// Fills in `__LANGUAGE__`, `__DIRECTION__`, `__TEXT(key)__` and `__WORDS(area area)__`.
    pub fn fill(&self, file: &str, text: &str) -> Result<String, BadFile> {
        let is_backwards = RIGHT_TO_LEFT.contains(&primary(&self.tag));
        let text = text
            .replace("__LANGUAGE__", &self.tag)
            .replace("__DIRECTION__", if is_backwards { "rtl" } else { "ltr" });
        let text = expand(file, &text, "__TEXT(", |key| {
            let message = self.areas.values().find_map(|area| area.get(key))?;
            Some(if file.ends_with(".html") {
                let escaped = message.replace('&', "&amp;");
                escaped.replace('<', "&lt;").replace('"', "&quot;")
            } else {
                let quoted = Value::from(message.as_str()).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            })
        })?;
        expand(file, &text, "__WORDS(", |areas| {
            let mut words = Messages::new();
            for area in areas.split(' ') {
                words.extend(self.areas.get(area)?.clone());
            }
            // No message may end the script element that holds it.
            Some(Value::from_iter(words).to_string().replace('<', "\\u003c"))
        })
    }
}

/// Replaces each placeholder that begins with `opening` by what its argument stands for.
fn expand(
    file: &str,
    text: &str,
    opening: &str,
    meaning: impl Fn(&str) -> Option<String>,
) -> Result<String, BadFile> {
    let mut pieces = text.split(opening);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.try_fold(start, |done, piece| {
        let (argument, rest) = piece.split_once(")__").unwrap_or((piece, ""));
        let unknown = || BadFile::new(file, format!("the catalogue has no `{argument}`"));
        Ok(done + &meaning(argument).ok_or_else(unknown)? + rest)
    })
}

/// The place in `tags` of the best one for a list in the form of `Accept-Language`, if any suits.
pub(super) fn choose(tags: &[String], list: &str) -> Option<usize> {
    let list = list.to_ascii_lowercase();
    let weighed = list.split(',').filter_map(|item| {
        let (tag, weight) = item.split_once(';').unwrap_or((item, "q=1"));
        let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
        let place = nearest(tags, tag.trim())?;
        (weight > 0.0).then_some((weight, place))
    });
    // Of equals, `min_by` gives the first.
    let (_, place) = weighed.min_by(|one, other| other.0.total_cmp(&one.0))?;
    Some(place)
}

/// The same tag, or else the same language, in the same script if there is a choice.
fn nearest(tags: &[String], wanted: &str) -> Option<usize> {
    let has = |subtags: &[&str]| wanted.split('-').any(|part| subtags.contains(&part));
    let traditional = has(&["hant"]) || (has(&["tw", "hk", "mo"]) && !has(&["hans"]));
    let usual = match primary(wanted) {
        "zh" if traditional => "zh-hant",
        "zh" => "zh-hans",
        other => other,
    };
    let named = |name: &str| tags.iter().position(|tag| tag.eq_ignore_ascii_case(name));
    let related = || tags.iter().position(|tag| primary(tag) == primary(wanted));
    named(wanted).or_else(|| named(usual)).or_else(related)
}

fn primary(tag: &str) -> &str {
    tag.split('-').next().unwrap_or(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_gets_the_nearest_to_the_first_language_that_there_is() {
        let tags = ["en", "de", "pt-BR", "zh-Hans", "zh-Hant"].map(String::from);
        for (list, expected) in [
            ("de-AT,de;q=0.9,en;q=0.8", Some("de")),
            ("en-US,de", Some("en")),
            ("nl, de;q=0.5, en;q=0.4", Some("de")),
            ("en;q=0.2, DE ; q=0.7", Some("de")),
            ("de;q=0, nl", None),
            ("pt-PT", Some("pt-BR")),
            ("zh", Some("zh-Hans")),
            ("zh-SG", Some("zh-Hans")),
            ("zh-Hans-HK", Some("zh-Hans")),
            ("zh-HK,zh;q=0.9", Some("zh-Hant")),
            ("zh-Hant-CN", Some("zh-Hant")),
            ("*", None),
            (";,de;q=x,", None),
        ] {
            let chosen = choose(&tags, list).map(|place| tags[place].as_str());
            assert_eq!(chosen, expected, "{list}");
        }
    }

    #[test]
    fn words_stay_text_in_a_page_and_english_fills_a_gap() {
        let files = [
            ("text/en/a.json", r#"{"a.one": "One", "a.two": "Two"}"#),
            ("text/ar/a.json", r#"{"a.one": "\"</script>&"}"#),
        ];
        let files = files.map(|(name, text)| (name.to_owned(), text.into()));
        let arabic = &read(&files.into()).unwrap()[1];
        let fill = |file, text| arabic.fill(file, text).unwrap_or_else(|it| it.to_string());
        assert_eq!(
            fill("a.html", "__DIRECTION__ __TEXT(a.one)__ __WORDS(a)__"),
            r#"rtl &quot;&lt;/script>&amp; {"a.one":"\"\u003c/script>&","a.two":"Two"}"#
        );
        assert_eq!(fill("a.json", "__TEXT(a.one)__"), r#"\"</script>&"#);
        assert_eq!(
            fill("a.html", "__TEXT(a.three)__"),
            "a.html: the catalogue has no `a.three`"
        );
    }
}
