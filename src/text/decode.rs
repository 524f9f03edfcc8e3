//! Turning a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// A Western country's domain, which makes the detector expect Windows-1252. A few names are too
/// little to guess from, and that is what Excel saves in those countries.
const WESTERN: &[u8] = b"fr";

/// The text of a file.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// The encoding that the file was read in, if it was not sound Unicode. Its letters may be wrong.
    pub(crate) guessed: Option<&'static str>,
}

/// Reads a file that a person wrote, in whichever encoding it seems to have.
pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, has_errors) =
        detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) && !has_errors;
    Decoded { text: tidy(&text), guessed: (!is_unicode).then(|| encoding.name()) }
}

/// Reads a file in which only the ASCII matters, such as a bundle in text form.
pub(crate) fn decode_ascii(bytes: &[u8]) -> String {
    tidy(&UTF_8.decode(bytes).0)
}

/// Ends every line with `\n`, and removes the invisible marks that editors and joined files leave.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{200b}'], "");
    text.trim_end_matches('\x1a').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Padmé “x”\n";

    #[test]
    fn unicode_is_read_without_a_guess() {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            "\u{feff}Padmé “x”\r\n".encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            Vec::from(TEXT),
            Vec::from("\u{feff}Padmé “x”\r"),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            let decoded = decode(&bytes);
            assert_eq!((&*decoded.text, decoded.guessed), (TEXT, None), "{bytes:?}");
        }
    }

    #[test]
    fn another_encoding_is_read_and_named() {
        let decoded = decode(b"Padm\xe9 \x93x\x94\r\n");
        assert_eq!((&*decoded.text, decoded.guessed), (TEXT, Some("windows-1252")));
        let russian = "Александр Иванов\nЕкатерина Смирнова\n";
        let decoded = decode(&encoding_rs::WINDOWS_1251.encode(russian).0);
        assert_eq!((&*decoded.text, decoded.guessed), (russian, Some("windows-1251")));
    }

    #[test]
    fn a_few_western_names_are_not_taken_for_another_language() {
        for text in [
            "Hélène\n",
            "Anaïs\n",
            "Benoît\n",
            "René\nHélène\n",
            "Bjørn\n",
            "Iñigo\n",
            "João\n",
            "1,Hélène,180,Benoît,80\n",
        ] {
            assert_eq!(decode(&encoding_rs::WINDOWS_1252.encode(text).0).text, text);
        }
    }

    #[test]
    fn one_stray_byte_is_never_passed_over() {
        assert!(decode(b"Padm\xc3\xa9\nRen\xe9\n").guessed.is_some());
        assert!(decode(b"\xef\xbb\xbfPadm\xc3\xa9\nRen\xe9\n").guessed.is_some());
    }
}
