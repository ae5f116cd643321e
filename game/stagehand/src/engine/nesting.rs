//! The engine's readers recurse at each level of a scene, prefab or screen, with no limit, and the
//! binary one trusts every length. So a file is measured before they get it.

use fyrox::core::visitor::{Format, Visitor};

/// The deepest nesting of a scene, prefab or screen file.
pub const MAX_SCENE_NESTING: usize = 128;

/// The largest scene, prefab or screen file that is read.
pub const MAX_SCENE_BYTES: u64 = 256 << 20;

/// Why the engine must not read these bytes, if it must not. Other kinds of file pass.
pub(crate) fn refusal(bytes: &[u8]) -> Option<String> {
    let depth = match Visitor::detect_format_from_slice(bytes) {
        Format::Unknown => return None,
        _ if bytes.len() as u64 > MAX_SCENE_BYTES => {
            return Some(crate::files::larger_than(MAX_SCENE_BYTES));
        }
        Format::Ascii => Some(text_depth(bytes)),
        Format::Binary => binary_depth(bytes),
    };
    match depth {
        None => Some("it is cut short or damaged".to_owned()),
        Some(0..=MAX_SCENE_NESTING) => None,
        Some(_) => Some(format!("it nests deeper than {MAX_SCENE_NESTING} levels")),
    }
}

/// Stops counting once it is past the limit.
fn text_depth(bytes: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut in_text = false;
    let mut before = 0_u8;
    for &byte in bytes {
        match byte {
            b'"' if !in_text || before != b'\\' => in_text = !in_text,
            // The writer keeps each text on one line.
            b'\n' => in_text = false,
            b'{' if !in_text => depth += 1,
            b'}' if !in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_SCENE_NESTING {
            break;
        }
        before = byte;
    }
    depth
}

/// Like [`text_depth`]. `None` if the file ends early or has an unknown kind of field.
fn binary_depth(bytes: &[u8]) -> Option<usize> {
    let mut reader = Reader(bytes);
    // The magic word and the version.
    reader.skip(8)?;
    // For each open level, the nodes that are still to come in it.
    let mut levels: Vec<u64> = vec![1];
    while let Some(left) = levels.last_mut() {
        if *left == 0 {
            levels.pop();
            continue;
        }
        *left -= 1;
        if levels.len() > MAX_SCENE_NESTING {
            break;
        }
        reader.skip_counted(4)?;
        for _ in 0..reader.number(4)? {
            reader.skip_field()?;
        }
        levels.push(reader.number(4)?);
    }
    Some(levels.len())
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn skip(&mut self, count: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(count).ok()?)
    }

    /// A little-endian number of `width` bytes.
    fn number(&mut self, width: u64) -> Option<u64> {
        let bytes = self.skip(width)?;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// Skips a length of `width` bytes, and as many bytes as it says.
    fn skip_counted(&mut self, width: u64) -> Option<&'a [u8]> {
        let count = self.number(width)?;
        self.skip(count)
    }

    /// A field is its name, the number of its kind, and its value.
    fn skip_field(&mut self) -> Option<&'a [u8]> {
        self.skip_counted(4)?;
        let size = match self.number(1)? {
            1 | 2 | 15 => 1,
            3 | 4 => 2,
            5 | 6 | 9 => 4,
            7 | 8 | 10 | 17 | 20 => 8,
            11 => 12,
            12 | 18 | 19 | 22 => 16,
            16 => 36,
            13 => 64,
            // Vectors of 2, 3 and 4: of f64, then of the signed and unsigned integers by size.
            kind @ 23..=49 => {
                let part = [8, 1, 1, 2, 2, 4, 4, 8, 8][(kind as usize - 23) / 3];
                part * (2 + (kind - 23) % 3)
            }
            14 | 50 => return self.skip_counted(4),
            21 => {
                self.skip(5)?;
                return self.skip_counted(8);
            }
            _ => return None,
        };
        self.skip(size)
    }
}
