//! Numbers and strings as programs write them. The usual parsers for these each bring a table of powers
//! of ten, which together would be a sixth of what a browser downloads for the referee.

/// The value of `-1`, `0.5` or `1.000e+00`. It is exact for whole numbers of up to 15 digits.
pub(crate) fn decimal(word: &str) -> Option<f64> {
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let mantissa = [whole, fraction].concat().parse::<i128>().ok()? as f64;
    let exponent = i32::from(exponent.parse::<i16>().ok()?) - fraction.len() as i32;
    let scale = 10f64.powi(exponent.abs().min(200));
    Some(if exponent < 0 { mantissa / scale } else { mantissa * scale })
}

/// The inside of a string with JSON's escapes, and `\'`, resolved. `None` if one is malformed.
pub(crate) fn unescaped(inside: &str) -> Option<String> {
    let (mut units, mut rest) = (Vec::new(), inside);
    while let Some((plain, escape)) = rest.split_once('\\') {
        units.extend(plain.encode_utf16());
        let (unit, length) = match *escape.as_bytes().first()? {
            b'u' => (u16::from_str_radix(escape.get(1..5)?, 16).ok()?, 5),
            letter => {
                let at = br#"bfnrt"'\/"#.iter().position(|&known| known == letter)?;
                (b"\x08\x0c\n\r\t\"'\\/"[at].into(), 1)
            }
        };
        units.push(unit);
        rest = &escape[length..];
    }
    Some(String::from_utf16(&units).ok()? + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_match_the_standard_parser() {
        let words = "0 -1 +2 1. 1.0 0.5 -0.25 10 100e-2 1.000000000000000000e+00 2E3 0e999 1e 1.2.3 1x e1 -";
        for word in words.split(' ') {
            assert_eq!(decimal(word), word.parse().ok(), "{word}");
        }
    }

    #[test]
    fn escapes_match_json() {
        let texts = r#"a\nb \b\f\r\t\"\\\/ é\u00e9é \ud83d\udd34 \ud83d \u12 \u123é \x41 \é a\"#;
        for text in texts.split(' ') {
            assert_eq!(
                unescaped(text),
                serde_json::from_str(&format!("\"{text}\"")).ok(),
                "{text}"
            );
        }
        assert_eq!(unescaped(r"O\'Neil").as_deref(), Some("O'Neil"));
    }
}
