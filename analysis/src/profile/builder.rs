//! Sums samples as a reader meets them, so that memory follows the sites and not the samples.

use foldhash::HashMap;

use super::{Cell, Entry, Grain, Profile, Site};

pub(crate) struct Builder {
    /// The reader fills in all but the entries and the events' totals.
    pub(crate) profile: Profile,
    cells: HashMap<(Site, usize), Cell>,
}

impl Builder {
    pub(crate) fn new(grain: Grain) -> Self {
        let profile = Profile {
            grain,
            ..Profile::default()
        };
        let cells = HashMap::default();
        Self { profile, cells }
    }

    /// Counts one sample of `event`, an index into the profile's events. The parts of `site` that
    /// the grain does not ask for are dropped, so a reader need not look them up.
    pub(crate) fn add(&mut self, site: Site, event: usize, period: u64) {
        let sample = Cell {
            samples: 1,
            period: period.into(),
        };
        self.add_many(site, event, sample);
    }

    pub(crate) fn add_many(&mut self, site: Site, event: usize, samples: Cell) {
        let site = self.profile.grain.keep(site);
        self.cells.entry((site, event)).or_default().add(samples);
        self.profile.events[event].total.add(samples);
    }

    pub(crate) fn finish(self) -> Profile {
        let entry = |((site, event), cell)| Entry { site, event, cell };
        let mut entries: Vec<_> = self.cells.into_iter().map(entry).collect();
        entries.sort_unstable_by_key(|entry| (entry.site, entry.event));
        Profile {
            entries,
            ..self.profile
        }
    }
}
