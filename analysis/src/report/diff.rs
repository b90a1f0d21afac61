//! How a cell differs from the baseline's.

use std::str::FromStr;

use super::Report;
use super::column::Figure;
use super::table::{Row, Share, Table, quotient};
use crate::escape::for_terminal;
use crate::profile::Cell;

/// How to compare a row with the baseline's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The new percentage less the baseline's.
    Delta,
    /// The new period over the baseline's.
    Ratio,
    /// The new period times the second weight, less the baseline's times the first.
    Weighted(u32, u32),
}

impl Method {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Delta => "delta",
            Self::Ratio => "ratio",
            Self::Weighted(..) => "wdiff",
        }
    }
}

impl FromStr for Method {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let weighted = || {
            let (base, new) = text.strip_prefix("wdiff:")?.split_once(',')?;
            let weight = |text: &str| text.trim().parse().ok();
            Some(Self::Weighted(weight(base)?, weight(new)?))
        };
        match text {
            "delta" => Ok(Self::Delta),
            "ratio" => Ok(Self::Ratio),
            _ => weighted().ok_or(
                "expected `delta`, `ratio` or `wdiff:W1,W2`, with whole weights from 0 to 4294967295",
            ),
        }
    }
}

/// One row's share of one event, in the baseline and in another run.
#[derive(Clone, Copy)]
pub(super) struct Change {
    base: Share,
    new: Share,
}

impl Change {
    pub(super) fn delta(self) -> f64 {
        self.new.percent() - self.base.percent()
    }

    pub(super) fn by(self, method: Method) -> Figure {
        let (base, new) = (self.base.cell, self.new.cell);
        let weigh =
            |cell: Cell, weight: u32| cell.period.cast_signed().saturating_mul(weight.into());
        match method {
            Method::Delta => Figure::Delta(self.delta()),
            Method::Ratio => Figure::Ratio(quotient(new, base)),
            Method::Weighted(w1, w2) => Figure::Difference(weigh(new, w2) - weigh(base, w1)),
        }
    }

    pub(super) fn mark(self) -> Figure {
        match (self.base.cell.samples, self.new.cell.samples) {
            (0, 1..) => Figure::Mark("new"),
            (1.., 0) => Figure::Mark("vanished"),
            _ => Figure::Blank,
        }
    }
}

impl Table<'_> {
    pub(super) fn change(&self, row: &Row<'_>, member: usize, run: usize) -> Option<Change> {
        let (base, new) = (self.share(row, member, 0)?, self.share(row, member, run)?);
        Some(Change { base, new })
    }
}

impl Report<'_> {
    /// A message for each event's total, and then each shown row, whose period exceeds the
    /// baseline's by more than `percent`. Any growth from nothing does.
    pub fn growth_above(&self, percent: f64) -> Vec<String> {
        let (mut totals, mut rows) = (Vec::new(), Vec::new());
        for table in &self.tables {
            for (place, member) in table.members.iter().enumerate() {
                for (number, run) in self.runs.iter().enumerate().skip(1) {
                    let (Some(base), Some(new)) = (member.totals[0], member.totals[number]) else {
                        continue;
                    };
                    let what = for_terminal(&format!("{}: {}", run.name, member.label));
                    let total = growth(base, new, percent);
                    totals.extend(total.map(|growth| format!("{what} in total {growth}")));
                    rows.extend(table.rows.iter().filter_map(|row| {
                        let Change { base, new } = table.change(row, place, number)?;
                        let growth = growth(base.cell, new.cell, percent)?;
                        let key: Vec<_> = row.key.iter().map(|part| part.for_terminal()).collect();
                        Some(format!("{what} in `{}` {growth}", key.join(" / ")))
                    }));
                }
            }
        }
        totals.extend(rows);
        totals
    }
}

fn growth(base: Cell, new: Cell, limit: f64) -> Option<String> {
    let (base, new) = (base.period, new.period);
    let gain = new.checked_sub(base).filter(|&gain| gain > 0)?;
    if base == 0 {
        return Some(format!("grew from 0 to {new}"));
    }
    let percent = 100.0 * gain as f64 / base as f64;
    (percent > limit).then(|| format!("grew by {percent:.2}%, from {base} to {new}"))
}
