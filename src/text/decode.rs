//! Text as editors really save it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads UTF-8, UTF-16 (with or without a BOM) or Windows-1252, and ends every line with `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let zeros_from =
        |start| bytes.iter().take(1024).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let many = bytes.len().min(1024) / 4;
    let guess: &Encoding = match (zeros_from(0), zeros_from(1)) {
        (_, odd) if odd > many => UTF_16LE,
        (even, _) if even > many => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A BOM overrules the guess. Files that were joined together have one in the middle.
    let (text, ..) = guess.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}'], "");
    text.trim_end_matches('\x1a').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(order).collect::<Vec<_>>()
        };
        for bytes in [
            "\u{feff}Padmé “x”\r\n".into(),
            b"Padm\xe9 \x93x\x94\r".to_vec(),
            utf16("\u{feff}Padmé “x”\r\n", u16::to_le_bytes),
            utf16("\u{feff}Padmé “x”\n", u16::to_be_bytes),
            utf16("Padmé “x”\n", u16::to_le_bytes),
            utf16("Padmé “x”\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "Padmé “x”\n", "{bytes:?}");
        }
    }
}
