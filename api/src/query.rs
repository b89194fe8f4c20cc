//! The parameters of a request, which are the options of the commands.

use setrograde_catalogue::{DrawRules, Fault, Question, metric_named};
use setrograde_games::quote;
use setrograde_probe::draughts::{Clock, Metric};
use setrograde_probe::{Error, Result};
use std::str::FromStr;

#[derive(Clone, Default)]
pub struct Query {
    pub position: Option<String>,
    strain: Option<String>,
    leader: Option<String>,
    played: Option<String>,
    metric: Option<Metric>,
    clock: Option<Clock>,
    pub rules: Option<DrawRules>,
    pub explain: bool,
    /// Those that a probe does not take. A route ignores any that it does not ask for.
    others: Vec<(String, String)>,
}

fn is_on(value: &str) -> bool {
    !["0", "false"].contains(&value)
}

fn given_twice(name: &str) -> Error {
    Error::input(format!("{} is given twice: leave one out", quote(name)))
}

impl Query {
    pub fn parse(text: &str) -> std::result::Result<Query, Fault> {
        let mut query = Query::default();
        for (name, value) in form_urlencoded::parse(text.as_bytes()) {
            let is_new = match &*name {
                "deal" | "fen" | "position" => query.position.replace(value.into()).is_none(),
                "strain" => query.strain.replace(value.into()).is_none(),
                "leader" => query.leader.replace(value.into()).is_none(),
                "played" => query.played.replace(value.into()).is_none(),
                "metric" => query.metric.replace(metric_named(&value).map_err(Fault::of("metric"))?).is_none(),
                "clock" => query.clock.replace(value.parse().map_err(Fault::of("clock"))?).is_none(),
                "rules" => query.rules.replace(DrawRules::named(&value).map_err(Fault::of("rules"))?).is_none(),
                "explain" => !std::mem::replace(&mut query.explain, is_on(&value)),
                _ => {
                    query.others.push((name.to_string(), value.into()));
                    true
                }
            };
            if !is_new {
                return Err(Fault::of(&name)(given_twice(&name)));
            }
        }
        Ok(query)
    }

    pub fn question(&self) -> Question<'_> {
        let mut question = Question::about(self.position.as_deref().unwrap_or_default());
        question.strain = self.strain.as_deref();
        question.leader = self.leader.as_deref();
        question.played = self.played.as_deref();
        question.metric = self.metric;
        question.clock = self.clock;
        question.rules = self.rules;
        question.explain = self.explain;
        question
    }

    fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.others.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// A parameter that may be repeated, as one list.
    pub fn list(&self, name: &str) -> String {
        self.values(name).collect::<Vec<_>>().join(",")
    }

    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        let mut values = self.values(name);
        let first = values.next();
        if values.next().is_some() { Err(given_twice(name)) } else { Ok(first) }
    }

    /// As [`text`](Self::text). A form sends its empty fields too, and those count as left out.
    pub fn filled(&self, name: &str) -> Result<Option<&str>> {
        Ok(self.text(name)?.map(str::trim).filter(|value| !value.is_empty()))
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.text(name)?.is_some_and(is_on))
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let read = |value: &str| {
            value
                .parse()
                .map_err(|_| Error::input(format!("{name} cannot be {}: give a number such as 2", quote(value))))
        };
        self.filled(name)?.map(read).transpose()
    }
}
