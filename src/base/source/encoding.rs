//! The encodings that editors and shells save text in.

const UTF8_BOM: [u8; 3] = [0xEF, 0xBB, 0xBF];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8 { bom: bool },
    Utf16 { bom: bool, big_endian: bool },
}

impl Encoding {
    fn sniff(bytes: &[u8]) -> Self {
        match bytes {
            [0xEF, 0xBB, 0xBF, ..] => Self::Utf8 { bom: true },
            [0xFF, 0xFE, ..] => Self::Utf16 { bom: true, big_endian: false },
            [0xFE, 0xFF, ..] => Self::Utf16 { bom: true, big_endian: true },
            [1..=0x7E, 0, 1..=0x7E, 0, ..] => Self::Utf16 { bom: false, big_endian: false },
            [0, 1..=0x7E, 0, 1..=0x7E, ..] => Self::Utf16 { bom: false, big_endian: true },
            _ => Self::Utf8 { bom: false },
        }
    }

    /// Returns the text without its byte-order mark, or why the bytes are not text.
    pub(super) fn decode(mut bytes: Vec<u8>) -> Result<(String, Self), String> {
        const BINARY: &str = "it holds binary data, not UTF-8 or UTF-16 text";
        let encoding = Self::sniff(&bytes);
        let text = match encoding {
            Self::Utf8 { bom } => {
                if bom {
                    bytes.drain(..UTF8_BOM.len());
                }
                String::from_utf8(bytes).map_err(|error| {
                    let bytes = error.as_bytes();
                    if bytes.contains(&0) {
                        return BINARY.to_owned();
                    }
                    let line = bytes[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
                    format!("line {line} is not UTF-8: it is binary data, or text that must be saved as UTF-8")
                })?
            }
            Self::Utf16 { bom, big_endian } => {
                let (pairs, odd) = bytes.as_chunks::<2>();
                let unit = if big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
                let units = pairs.iter().skip(usize::from(bom)).map(|&pair| unit(pair));
                let text: Result<String, _> = char::decode_utf16(units).collect();
                text.ok()
                    .filter(|_| odd.is_empty())
                    .ok_or("its UTF-16 text is damaged or cut short")?
            }
        };
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(BINARY.to_owned());
        }
        Ok((text, encoding))
    }

    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 { bom: false } => text.into(),
            Self::Utf8 { bom: true } => [&UTF8_BOM, text.as_bytes()].concat(),
            Self::Utf16 { bom, big_endian } => {
                let pair = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                bom.then_some(0xFEFF)
                    .into_iter()
                    .chain(text.encode_utf16())
                    .flat_map(pair)
                    .collect()
            }
        }
    }
}
