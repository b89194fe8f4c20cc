//! The parameters of a request, which are the options of `probe`.

use setrograde_catalogue::{Question, metric_named};
use setrograde_games::quote;
use setrograde_probe::draughts::Metric;
use setrograde_probe::{Error, Result};

#[derive(Clone, Default)]
pub struct Query {
    position: Option<String>,
    strain: Option<String>,
    leader: Option<String>,
    played: Option<String>,
    metric: Option<Metric>,
    pub explain: bool,
}

impl Query {
    pub fn parse(text: &str) -> Result<Query> {
        let mut query = Query::default();
        for (name, value) in form_urlencoded::parse(text.as_bytes()) {
            let is_new = match &*name {
                "deal" | "fen" | "position" => query.position.replace(value.into()).is_none(),
                "strain" => query.strain.replace(value.into()).is_none(),
                "leader" => query.leader.replace(value.into()).is_none(),
                "played" => query.played.replace(value.into()).is_none(),
                "metric" => query.metric.replace(metric_named(&value)?).is_none(),
                "explain" => !std::mem::replace(&mut query.explain, !["0", "false"].contains(&&*value)),
                _ => true,
            };
            if !is_new {
                return Err(Error::input(format!("{} is given twice: leave one out", quote(&name))));
            }
        }
        Ok(query)
    }

    /// As [`parse`](Self::parse), for a route that needs a position.
    pub fn with_position(text: &str) -> Result<Query> {
        let query = Query::parse(text)?;
        if query.position.is_none() {
            let cause = "the position is missing: add deal= for Bridge, fen= for draughts, or else position=";
            return Err(Error::input(cause));
        }
        Ok(query)
    }

    pub fn question(&self) -> Question<'_> {
        let mut question = Question::about(self.position.as_deref().unwrap_or_default());
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        question.metric = self.metric;
        question.explain = self.explain;
        question
    }
}
