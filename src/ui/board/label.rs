//! Fits a name under its site. SVG does not wrap text, and the font is unknown, so widths are guessed.

/// The width of a line, in ems. A longer line is squeezed to this.
pub(super) const MAX_WIDTH: f32 = 5.9;
/// The longest line, in ems, that still reads well when it is squeezed.
const MAX_SQUEEZED_WIDTH: f32 = 7.4;

pub(super) fn width(text: &str) -> f32 {
    text.chars().map(advance).sum()
}

fn advance(letter: char) -> f32 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '\'' | '.' | ',' => 0.3,
        'f' | 'r' | 't' | '-' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.0,
        _ if letter.is_lowercase() => 0.62,
        _ => 0.74,
    }
}

/// How many bytes of `letters` fit into `room`.
fn fitting(letters: impl Iterator<Item = char>, mut room: f32) -> usize {
    let fits = |&letter: &char| {
        room -= advance(letter);
        room >= 0.0
    };
    letters.take_while(fits).map(char::len_utf8).sum()
}

/// Breaks a name into one line or two. One that is too long loses its middle, as names tend to
/// differ at an end.
pub(super) fn lines(name: &str) -> Vec<String> {
    let most = fitting(name.chars(), MAX_SQUEEZED_WIDTH);
    let space = name[..most].rfind(' ');
    if width(name) <= MAX_WIDTH || (most == name.len() && space.is_none()) {
        return vec![name.into()];
    }
    let (first, rest) = name.split_at(space.unwrap_or(most));
    let rest = rest.trim_start();
    if width(rest) <= MAX_SQUEEZED_WIDTH {
        return vec![first.into(), rest.into()];
    }
    let tail = &rest[rest.len() - fitting(rest.chars().rev(), MAX_SQUEEZED_WIDTH - 1.0)..];
    vec![first.into(), format!("…{}", tail.trim_start())]
}

/// Cuts short a caption that would run into the next site's.
pub(super) fn caption(text: &str) -> String {
    let most = fitting(text.chars(), MAX_SQUEEZED_WIDTH);
    if most == text.len() { text.into() } else { format!("{}…", &text[..most]) }
}
