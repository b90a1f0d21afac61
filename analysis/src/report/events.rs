//! Matches events across runs, and lays those that a view asks for out as empty tables.

use std::iter;

use foldhash::HashMap;

use super::table::{Member, Ratio, Table};
use super::{Error, Grouping, Run, View};
use crate::escape::for_terminal;
use crate::profile::{Cell, Profile};

const ANONYMOUS: &str = "anon group";

/// An event, and the name of its group with a number that tells groups of one name apart.
struct Event<'a> {
    member: Member<'a>,
    group: Option<(&'a str, usize)>,
}

/// The tables, and a warning for each event that cannot be compared.
pub(super) fn arrange<'a>(
    runs: &'a [Run],
    view: &View,
) -> Result<(Vec<Table<'a>>, Vec<String>), Error> {
    let events = match_events(runs);
    let known = Labels(events.iter().map(|e| e.member.label.clone()).collect());
    let wanted = known.find_listed(&view.events)?;
    let is_wanted = |e: &Event<'_>| wanted.is_empty() || wanted.contains(&&*e.member.label);
    let mut events: Vec<_> = events.into_iter().filter(is_wanted).collect();
    let warnings = unmatched(&events, runs)?;
    events.retain(|event| event.member.totals[0].is_some());

    let mut tables = into_tables(events, view.grouping);
    if let Some(name) = &view.sort_by {
        let label = known.find(name)?;
        for table in &mut tables {
            table.leader = place(table, label).unwrap_or(0);
        }
    }
    for text in &view.ratios {
        let (over, under) = known.find_ratio(text)?;
        let found = tables.iter_mut().find_map(|table| {
            let (over, under) = (place(table, over)?, place(table, under)?);
            Some((table, Ratio { over, under }))
        });
        let (table, ratio) = found.ok_or_else(|| Error::RatioAcrossTables(text.clone()))?;
        table.ratios.push(ratio);
    }
    Ok((tables, warnings))
}

/// For each of a run's events, whether `lists` keep it.
pub(super) fn kept(run: &Run, lists: &[String]) -> Result<Vec<bool>, Error> {
    let events = match_events(std::slice::from_ref(run));
    let known = Labels(events.into_iter().map(|e| e.member.label).collect());
    let wanted = known.find_listed(lists)?;
    let is_wanted = |label: &String| wanted.is_empty() || wanted.contains(&label.as_str());
    Ok(known.0.iter().map(is_wanted).collect())
}

fn place(table: &Table<'_>, label: &str) -> Option<usize> {
    table.members.iter().position(|m| m.label == label)
}

/// The events of all runs, each in the group that it has in the first run that has it.
fn match_events(runs: &[Run]) -> Vec<Event<'_>> {
    // A trace lists only the types that occurred, so any other occurred no times.
    let absent = (runs.iter().all(|run| run.profile.is_trace)).then(Cell::default);
    let mut events = Vec::new();
    let mut places = HashMap::default();
    for (run, Run { profile, .. }) in runs.iter().enumerate() {
        let groups = groups_of(profile);
        let mut namesakes = HashMap::<&str, usize>::default();
        for (index, event) in profile.events.iter().enumerate() {
            let name = event.name.as_str();
            let nth = *namesakes.entry(name).and_modify(|n| *n += 1).or_insert(1);
            let place = *places.entry((name, nth)).or_insert_with(|| {
                let member = Member {
                    name,
                    label: match nth {
                        1 => name.into(),
                        _ => format!("{name}#{nth}"),
                    },
                    indexes: vec![None; runs.len()],
                    totals: vec![absent; runs.len()],
                };
                let group = groups[index];
                events.push(Event { member, group });
                events.len() - 1
            });
            events[place].member.indexes[run] = Some(index);
            events[place].member.totals[run] = Some(event.total);
        }
    }
    events
}

/// The group of each event. A trace's groups are known by name alone, in every run.
fn groups_of(profile: &Profile) -> Vec<Option<(&str, usize)>> {
    let mut groups = vec![None; profile.events.len()];
    for (number, group) in profile.groups.iter().enumerate() {
        let name = group.name.as_deref().unwrap_or(ANONYMOUS);
        for &member in &group.members {
            groups[member] = match profile.is_trace {
                true => Some((name, 0)),
                false => (group.members.len() > 1).then_some((name, number)),
            };
        }
    }
    groups
}

fn unmatched(events: &[Event<'_>], runs: &[Run]) -> Result<Vec<String>, Error> {
    let mut warnings = Vec::new();
    let members = || events.iter().map(|event| &event.member);
    for (number, run) in runs.iter().enumerate() {
        let name = for_terminal(&run.name);
        let is_shared = |m: &Member<'_>| m.totals[0].and(m.totals[number]).is_some();
        if number > 0 && !events.is_empty() && !members().any(is_shared) {
            return Err(Error::NothingInCommon(name));
        }
        let is_missing =
            |m: &&Member<'_>| m.totals[number].is_none() && (number == 0 || m.totals[0].is_some());
        for member in members().filter(is_missing) {
            let event = for_terminal(&member.label);
            warnings.push(format!("{name} has no event `{event}` to compare"));
        }
    }
    Ok(warnings)
}

fn into_tables(events: Vec<Event<'_>>, grouping: Grouping) -> Vec<Table<'_>> {
    let mut tables = Vec::new();
    let mut places = HashMap::default();
    for Event { member, group } in events {
        let group = group.filter(|_| grouping != Grouping::Apart);
        let mut place = tables.len();
        if group.is_some() || grouping == Grouping::Joined {
            place = *places.entry(group).or_insert(place);
        }
        if place == tables.len() {
            tables.push(Table {
                group: group.map(|(name, _)| name),
                ..Table::default()
            });
        }
        tables[place].members.push(member);
    }
    tables
}

/// The labels of all events. A label may itself hold commas and slashes: `cpu/event=60,umask=0/`.
struct Labels(Vec<String>);

impl Labels {
    /// Modifiers may be left out, as in `cycles` for `cycles:u`, if only one event fits.
    fn get(&self, name: &str) -> Option<&str> {
        let labels = || self.0.iter().map(String::as_str);
        labels().find(|&label| label == name).or_else(|| {
            let has_stem = |label: &&str| label.rsplit_once(':').is_some_and(|(s, _)| s == name);
            let mut fitting = labels().filter(has_stem);
            fitting.next().filter(|_| fitting.next().is_none())
        })
    }

    fn find(&self, name: &str) -> Result<&str, Error> {
        self.get(name).ok_or_else(|| Error::UnknownEvent {
            name: name.into(),
            known: self.0.clone(),
        })
    }

    fn find_listed(&self, lists: &[String]) -> Result<Vec<&str>, Error> {
        let mut labels = Vec::new();
        for list in lists {
            let mut rest = Some(list.as_str());
            while let Some(text) = rest {
                let commas = text.match_indices(',').map(|(at, _)| at);
                let mut ends = commas.chain(iter::once(text.len()));
                let end = ends.find(|&end| self.get(text[..end].trim()).is_some());
                let end = end.or_else(|| text.find(',')).unwrap_or(text.len());
                labels.push(self.find(text[..end].trim())?);
                rest = text.get(end + 1..);
            }
        }
        Ok(labels)
    }

    fn find_ratio(&self, text: &str) -> Result<(&str, &str), Error> {
        let mut found = Err(Error::NotARatio(text.into()));
        for (at, _) in text.match_indices('/') {
            let (over, under) = (text[..at].trim(), text[at + 1..].trim());
            found = self
                .find(over)
                .and_then(|over| Ok((over, self.find(under)?)));
            if found.is_ok() {
                break;
            }
        }
        found
    }
}
