//! The stubs of a procedure linkage table, which have no symbols of their own.

use foldhash::HashMap;
use object::read::elf::{ElfFile, FileHeader, Rel, Rela, SectionHeader, Sym};
use object::{Architecture, Object, SymbolIndex, elf};

use super::elf::{Data, add_names};
use super::table::{Binding, Builder, Entry};

/// What a stub jumps to.
struct Target {
    /// Where the loader stores the address.
    slot: u64,
    /// An index into the dynamic symbols. It is 0 for an indirect function of the file's own.
    symbol: u32,
    /// The address of such a function's resolver.
    addend: u64,
}

/// The stubs follow a header, in the order of their slots.
pub(super) fn add_stubs<'a, H: FileHeader>(
    file: &ElfFile<'a, H, Data<'a>>,
    builder: &mut Builder,
) -> object::Result<()> {
    let (endian, symbols) = (file.endian(), file.elf_dynamic_symbol_table());
    let Some((table, header, size)) = stub_table(file).filter(|_| !symbols.is_empty()) else {
        return Ok(());
    };
    let names = add_names(file, symbols, builder)?;
    let indirect = indirect_names(file);
    let mut targets = targets(file)?;
    targets.sort_by_key(|target| target.slot);
    let (address, length): (u64, u64) =
        (table.sh_addr(endian).into(), table.sh_size(endian).into());
    let count = length.saturating_sub(header).checked_div(size).unwrap_or(0);
    for (index, target) in (0..count).zip(targets) {
        let name = match symbols.symbol(SymbolIndex(target.symbol as usize)) {
            Ok(symbol) if target.symbol != 0 => symbol.st_name(endian),
            _ => indirect.get(&target.addend).copied().unwrap_or(0),
        };
        builder.entries.push(Entry {
            start: address.saturating_add(header + index * size),
            size,
            name: names + name as usize,
            binding: Binding::Stub,
        });
    }
    Ok(())
}

/// The section that calls go through, with the size of its header and of each stub.
fn stub_table<'a, H: FileHeader>(
    file: &ElfFile<'a, H, Data<'a>>,
) -> Option<(&'a H::SectionHeader, u64, u64)> {
    // With x86's indirect branch tracking, `.plt` is left with only the lazy binding.
    if let Some(table) = section(file, b".plt.sec") {
        return Some((table, 0, 16));
    }
    let table = section(file, b".plt")?;
    let stated = table.sh_entsize(file.endian()).into();
    Some(match file.architecture() {
        Architecture::Arm => (table, 20, 12),
        Architecture::Aarch64 | Architecture::Riscv64 => (table, 32, 16),
        Architecture::I386 | Architecture::X86_64 => (table, 16, 16),
        _ => (table, stated, stated),
    })
}

/// By its resolver's address, where each indirect function's name starts. A weak alias gives way.
fn indirect_names<'a, H: FileHeader>(file: &ElfFile<'a, H, Data<'a>>) -> HashMap<u64, u32> {
    let (endian, mut names) = (file.endian(), HashMap::default());
    for symbol in file.elf_dynamic_symbol_table().iter() {
        let address = symbol.st_value(endian).into();
        if symbol.st_type() == elf::STT_GNU_IFUNC
            && !(symbol.is_weak() && names.contains_key(&address))
        {
            names.insert(address, symbol.st_name(endian));
        }
    }
    names
}

fn targets<'a, H: FileHeader>(file: &ElfFile<'a, H, Data<'a>>) -> object::Result<Vec<Target>> {
    let (endian, data) = (file.endian(), file.data());
    let Some(table) = section(file, b".rela.plt").or_else(|| section(file, b".rel.plt")) else {
        return Ok(Vec::new());
    };
    if let Some((relocations, _)) = table.rela(endian, data)? {
        let target = |each: &H::Rela| Target {
            slot: each.r_offset(endian).into(),
            symbol: each.r_sym(endian, false),
            addend: Into::<i64>::into(each.r_addend(endian)).cast_unsigned(),
        };
        return Ok(relocations.iter().map(target).collect());
    }
    let relocations = table.rel(endian, data)?.map_or(&[][..], |(all, _)| all);
    let target = |each: &H::Rel| Target {
        slot: each.r_offset(endian).into(),
        symbol: each.r_sym(endian),
        addend: 0,
    };
    Ok(relocations.iter().map(target).collect())
}

fn section<'a, H: FileHeader>(
    file: &ElfFile<'a, H, Data<'a>>,
    name: &[u8],
) -> Option<&'a H::SectionHeader> {
    let sections = file.elf_section_table();
    Some(sections.section_by_name(file.endian(), name)?.1)
}
