//! A binary that samples have hit, with those of its symbols that are in the profile.

use std::rc::Rc;
use std::time::SystemTime;

use foldhash::HashMap;

use super::{Dso, Id, Options, Profile, Symbol};
use crate::escape::escape;
use crate::symbols::{SymbolIndex, Symbols, path_of};

pub(crate) struct Binary {
    pub(crate) dso: Id<Dso>,
    pub(crate) symbols: Rc<Symbols>,
    hit: HashMap<SymbolIndex, Id<Symbol>>,
}

impl Binary {
    pub(crate) fn new(dso: Id<Dso>, symbols: Rc<Symbols>) -> Self {
        Self {
            dso,
            symbols,
            hit: HashMap::default(),
        }
    }

    /// The symbol at `place`, as [`Symbols::find`] takes it.
    #[inline]
    pub(crate) fn symbol_at(&mut self, place: u64, profile: &mut Profile) -> Option<Id<Symbol>> {
        let index = self.symbols.find(place)?;
        Some(*self.hit.entry(index).or_insert_with(|| {
            let found = self.symbols.symbol(index);
            profile.symbols.intern(Symbol {
                dso: self.dso,
                name: Some(found.name),
                address: found.start,
                size: found.size,
            })
        }))
    }
}

/// The symbols of what a run that ended at `recorded` had mapped from `path`. If they cannot be
/// read or may be stale, the profile gets a warning.
pub(crate) fn symbols_of_file(
    path: &[u8],
    build_id: Option<&[u8]>,
    recorded: Option<SystemTime>,
    options: &Options,
    profile: &mut Profile,
) -> Symbols {
    let symfs = options.symfs.as_deref();
    let symbols = Symbols::of_binary(&path_of(path), build_id, symfs).unwrap_or_else(|unusable| {
        profile.warnings.push(unusable.to_string());
        Symbols::default()
    });
    // Without a build id, this is the only sign of a rebuild. A copy's time says nothing.
    let is_checked = build_id.is_some_and(|id| id.iter().any(|&byte| byte != 0));
    if !is_checked && symfs.is_none() && symbols.is_newer_than(recorded) {
        profile.warnings.push(format!(
            "{} is newer than the run, which has no build id for it, so its symbols may be wrong",
            escape(path, |_| None)
        ));
    }
    symbols
}
