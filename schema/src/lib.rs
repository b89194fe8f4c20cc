//! Every answer of setrograde, as its JSON has it. The command line, the server, C and Python all write these, and `.ci/types`
//! generates the types of the page and of Python from them.
#![allow(missing_docs, reason = "a field has a comment only where its name does not say it all")]

mod boards;
mod bridge;
mod draughts;
mod finite;
mod odds;
mod tables;
mod value;
mod work;

pub use boards::*;
pub use bridge::*;
pub use draughts::*;
pub use finite::*;
pub use odds::*;
pub use tables::*;
pub use value::*;
pub use work::*;

/// An answer that stands by itself.
pub trait Json {
    fn to_json(&self) -> serde_json::Value;
}

/// The methods are not generic, so that all the code for JSON is compiled here, and once.
macro_rules! whole_answers {
    ($($answer:ty),*) => {
        $(impl Json for $answer {
            fn to_json(&self) -> serde_json::Value {
                // It could fail only for a map whose keys are not text.
                serde_json::to_value(self).unwrap_or_default()
            }
        })*

        /// The JSON Schema that defines them all.
        #[cfg(feature = "json-schema")]
        pub fn json_schema() -> schemars::Schema {
            let mut generator = schemars::generate::SchemaSettings::draft07().for_serialize().into_generator();
            let any = [$(generator.subschema_for::<$answer>()),*];
            let definitions = generator.take_definitions(true);
            schemars::json_schema!({"title": "Answer", "anyOf": any, "definitions": definitions})
        }
    };
}

whole_answers!(
    BoardAnswer,
    BoardRecord,
    BridgeAnswer,
    BridgeBoard,
    DraughtsAnswer,
    DraughtsBoard,
    DumpedPosition,
    Findings,
    FiniteAnswer,
    FiniteGame,
    GameAnswer,
    GameRecord,
    Games,
    Line,
    OddsAnswer,
    Overview,
    Par,
    Plan,
    ProofVerdict,
    Refusal,
    Review,
    SearchAnswer,
    SketchAnswer,
    SuitAnswer
);
