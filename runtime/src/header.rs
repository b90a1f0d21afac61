//! The two 48-byte headers that records start with.

use core::fmt;

use crate::glue::{Bytes, Value};
use crate::{ByteOrder, RECORD_SIZE};

/// The size of either header, in bytes.
pub const HEADER_SIZE: usize = 48;

/// Which of the two headers a record type starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeaderKind {
    /// Written by a thread of the host processor, on the global clock.
    Ppe,
    /// Written by an SPE context, on its own clock.
    Spe,
}

impl HeaderKind {
    /// The value of `Processor` in records with this header.
    #[must_use]
    pub const fn processor(self) -> u8 {
        match self {
            Self::Ppe => 2,
            Self::Spe => 3,
        }
    }

    /// The header's fields in order, as names and sizes. The sizes tell the headers apart.
    #[doc(hidden)]
    #[must_use]
    pub const fn fields(self) -> &'static [(&'static str, usize); 11] {
        match self {
            Self::Ppe => &[
                ("EventID", 2),
                ("Processor", 1),
                ("Reserved1", 1),
                ("EventCount", 4),
                ("CallingThread", 8),
                ("StartTime", 8),
                ("EndTime", 8),
                ("ProgramCounter", 8),
                ("StartPhysicalID", 2),
                ("PhysicalID", 2),
                ("Reserved2", 4),
            ],
            Self::Spe => &[
                ("EventID", 2),
                ("Processor", 1),
                ("PhysicalID", 1),
                ("EventCount", 4),
                ("SPEcontext", 8),
                ("StartTime", 8),
                ("EndTime", 8),
                ("PPEContextRunEventCount", 4),
                ("ProgramCounter", 4),
                ("DiffTime", 4),
                ("Reserved", 4),
            ],
        }
    }
}

impl fmt::Display for HeaderKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ppe => "PPE",
            Self::Spe => "SPE",
        })
    }
}

/// Defines a header from its fields and their offsets, so that each offset is written once.
macro_rules! header {
    (
        $(#[$doc:meta])*
        $name:ident: $kind:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty = $offset:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            /// 2 in a PPE record, 3 in an SPE record.
            pub processor: u8,
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Self { processor: HeaderKind::$kind.processor(), $($field: 0,)* }
            }
        }

        impl Value for $name {
            #[inline]
            fn load(bytes: &Bytes, offset: usize, order: ByteOrder) -> Self {
                Self {
                    processor: bytes[offset + 2],
                    $($field: Value::load(bytes, offset + $offset, order),)*
                }
            }

            #[inline]
            fn store(self, bytes: &mut Bytes, offset: usize, order: ByteOrder) {
                bytes[offset + 2] = self.processor;
                $(self.$field.store(bytes, offset + $offset, order);)*
            }
        }

        impl From<$name> for Header {
            #[inline]
            fn from(header: $name) -> Self {
                Self::$kind(header)
            }
        }
    };
}

header! {
    /// The header of a record from a PPE thread. The record's type stands for its `EventID`.
    PpeHeader: Ppe {
        /// The record's number, in one sequence for all PPE threads.
        event_count: u32 = 4,
        /// The thread that wrote the record.
        calling_thread: u64 = 8,
        /// When an interval began, in ticks. Junk in a point event.
        start_time: u64 = 16,
        /// When the event happened or the interval ended, in ticks.
        end_time: u64 = 24,
        /// The address of the code that wrote the record.
        program_counter: u64 = 32,
        /// The CPU on which an interval began.
        start_physical_id: u16 = 40,
        /// The CPU on which the record was written.
        physical_id: u16 = 42,
    }
}

header! {
    /// The header of a record from an SPE context. The record's type stands for its `EventID`.
    SpeHeader: Spe {
        /// The SPE on which the record was written.
        physical_id: u8 = 3,
        /// The record's number, in a sequence of its context's own.
        event_count: u32 = 4,
        /// The context that wrote the record.
        spe_context: u64 = 8,
        /// When an interval began, on the context's clock. Junk in a point event.
        start_time: u64 = 16,
        /// When the event happened or the interval ended, on the context's clock.
        end_time: u64 = 24,
        /// The `event_count` of the `SPE_CONTEXT_RUN` that started the context.
        ppe_context_run_event_count: u32 = 32,
        /// The local-store address of the code that wrote the record.
        program_counter: u32 = 36,
        /// The ticks between the event and the writing of its record.
        diff_time: u32 = 40,
    }
}

/// Either header, with the values that both have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Header {
    /// The header of a PPE record.
    Ppe(PpeHeader),
    /// The header of an SPE record.
    Spe(SpeHeader),
}

impl Header {
    /// Reads the header of a record whose type starts with `kind`.
    #[inline]
    #[must_use]
    pub fn decode(bytes: &[u8; RECORD_SIZE], kind: HeaderKind, order: ByteOrder) -> Self {
        match kind {
            HeaderKind::Ppe => Self::Ppe(Value::load(bytes, 0, order)),
            HeaderKind::Spe => Self::Spe(Value::load(bytes, 0, order)),
        }
    }

    /// The record's number in its sequence.
    #[inline]
    #[must_use]
    pub fn event_count(&self) -> u32 {
        match self {
            Self::Ppe(header) => header.event_count,
            Self::Spe(header) => header.event_count,
        }
    }

    /// The PPE thread or SPE context that wrote the record.
    #[inline]
    #[must_use]
    pub fn thread(&self) -> u64 {
        match self {
            Self::Ppe(header) => header.calling_thread,
            Self::Spe(header) => header.spe_context,
        }
    }

    /// When an interval began, on the writer's clock. Junk in a point event.
    #[inline]
    #[must_use]
    pub fn start_time(&self) -> u64 {
        match self {
            Self::Ppe(header) => header.start_time,
            Self::Spe(header) => header.start_time,
        }
    }

    /// When the event happened or the interval ended, on the writer's clock.
    #[inline]
    #[must_use]
    pub fn end_time(&self) -> u64 {
        match self {
            Self::Ppe(header) => header.end_time,
            Self::Spe(header) => header.end_time,
        }
    }

    /// The address of the code that wrote the record.
    #[inline]
    #[must_use]
    pub fn program_counter(&self) -> u64 {
        match self {
            Self::Ppe(header) => header.program_counter,
            Self::Spe(header) => header.program_counter.into(),
        }
    }

    /// The CPU or SPE on which the record was written.
    #[inline]
    #[must_use]
    pub fn physical_id(&self) -> u16 {
        match self {
            Self::Ppe(header) => header.physical_id,
            Self::Spe(header) => header.physical_id.into(),
        }
    }
}
