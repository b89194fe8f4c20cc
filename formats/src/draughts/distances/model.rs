//! How often each symbol occurs in each context of one block.

use super::symbols::{CONTEXTS, SYMBOLS, Token};
use crate::bytes::Cursor;
use crate::error::{Malformed, ensure};

/// The frequencies of a context's symbols add up to 2 to this power.
pub const PRECISION: u32 = 12;

/// The weight of each *grade*. The steps are finest among the common symbols, where a wrong frequency costs most.
const WEIGHTS: [u32; 16] = [0, 1, 3, 8, 20, 45, 90, 160, 270, 430, 650, 950, 1400, 2000, 2850, 4096];
/// The grades of a context that has none of its own.
const USUAL: Grades = [15, 12, 10, 10, 8, 8, 8, 8, 8, 8, 7, 7, 6, 6, 6, 6];
/// A context with fewer symbols than this would not pay for its grades.
const FEWEST: u32 = 40;

type Grades = [u8; SYMBOLS];

/// For each context, where the share of each symbol starts, and then where the last one's ends.
pub struct Model(pub [[u16; SYMBOLS + 1]; CONTEXTS]);

fn grades_of(counts: &[u32; SYMBOLS]) -> Grades {
    let most = counts.iter().copied().max().unwrap_or(0);
    counts.map(|count| {
        let passed = WEIGHTS.windows(2).filter(|pair| 2 * WEIGHTS[15] * count > (pair[0] + pair[1]) * most);
        (passed.count() as u8).max(u8::from(count > 0))
    })
}

/// Each symbol with a weight gets at least 1. What rounding leaves over goes to the first of the heaviest.
#[inline]
fn starts_of(grades: Grades) -> Result<[u16; SYMBOLS + 1], Malformed> {
    let heaviest = grades.iter().position(|&grade| grade == 15).ok_or(Malformed("a context has no usual symbol"))?;
    let weights = grades.map(|grade| WEIGHTS[usize::from(grade % 16)]);
    let used = weights.iter().filter(|&&weight| weight > 0).count() as u32;
    let scale = (((1 << PRECISION) - used) << 16) / weights.iter().sum::<u32>();
    let mut frequencies = weights.map(|weight| u32::from(weight > 0) + ((weight * scale) >> 16));
    frequencies[heaviest] += (1 << PRECISION) - frequencies.iter().sum::<u32>();
    let mut starts = [0; SYMBOLS + 1];
    for (symbol, frequency) in frequencies.into_iter().enumerate() {
        starts[symbol + 1] = starts[symbol] + frequency as u16;
    }
    Ok(starts)
}

impl Model {
    /// Fits one to the count in each [slot](Token::slot), and appends its stored form.
    pub fn fit(counts: &[u32; Token::SLOTS], out: &mut Vec<u8>) -> Model {
        let list = out.len();
        out.extend([0; CONTEXTS.div_ceil(8)]);
        Model(std::array::from_fn(|context| {
            let counts = &counts.as_chunks().0[context];
            let mut grades = USUAL;
            if counts.iter().sum::<u32>() >= FEWEST {
                grades = grades_of(counts);
                out[list + context / 8] |= 1 << (context % 8);
                out.extend(grades.chunks(2).map(|pair| pair[0] | pair[1] << 4));
            }
            starts_of(grades).unwrap_or_default()
        }))
    }

    pub fn read(cursor: &mut Cursor) -> Result<Model, Malformed> {
        let [low, middle, high] = cursor.array()?;
        let list = u32::from_le_bytes([low, middle, high, 0]);
        ensure(list >> CONTEXTS == 0, "it lists a context that there is not")?;
        let mut model = Model([starts_of(USUAL)?; CONTEXTS]);
        for (_, starts) in model.0.iter_mut().enumerate().filter(|(context, _)| list >> context & 1 == 1) {
            let pairs: [u8; SYMBOLS / 2] = cursor.array()?;
            *starts = starts_of(std::array::from_fn(|symbol| pairs[symbol / 2] >> (4 * (symbol % 2)) & 15))?;
        }
        Ok(model)
    }
}
