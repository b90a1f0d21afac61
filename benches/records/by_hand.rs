//! The peer: the standard types decoded with `from_be_bytes` and nothing of pexgen's.

type Bytes = [u8; 128];

trait Field {
    fn get(bytes: &Bytes, at: usize) -> Self;
    /// Only for checking that the peer reads every byte that pexgen does.
    fn put(&self, bytes: &mut Bytes, at: usize);
}

macro_rules! integers {
    ($($ty:ty),*) => {$(
        impl Field for $ty {
            #[inline(always)]
            fn get(bytes: &Bytes, at: usize) -> Self {
                Self::from_be_bytes(bytes[at..at + size_of::<Self>()].try_into().unwrap())
            }

            fn put(&self, bytes: &mut Bytes, at: usize) {
                bytes[at..at + size_of::<Self>()].copy_from_slice(&self.to_be_bytes());
            }
        }
    )*};
}

integers!(u8, u16, u32, u64);

impl<T: Field, const N: usize> Field for [T; N] {
    #[inline(always)]
    fn get(bytes: &Bytes, at: usize) -> Self {
        std::array::from_fn(|index| T::get(bytes, at + index * size_of::<T>()))
    }

    fn put(&self, bytes: &mut Bytes, at: usize) {
        for (index, item) in self.iter().enumerate() {
            item.put(bytes, at + index * size_of::<T>());
        }
    }
}

macro_rules! header {
    ($name:ident { $($field:ident: $ty:ty = $at:literal),* }) => {
        pub(crate) struct $name { $($field: $ty),* }

        impl Field for $name {
            #[inline(always)]
            fn get(bytes: &Bytes, _: usize) -> Self {
                Self { $($field: Field::get(bytes, $at)),* }
            }

            fn put(&self, bytes: &mut Bytes, _: usize) {
                $(self.$field.put(bytes, $at);)*
            }
        }
    };
}

header!(Ppe {
    processor: u8 = 2,
    count: u32 = 4,
    thread: u64 = 8,
    start: u64 = 16,
    end: u64 = 24,
    pc: u64 = 32,
    start_cpu: u16 = 40,
    cpu: u16 = 42
});
header!(Spe {
    processor: u8 = 2,
    spe: u8 = 3,
    count: u32 = 4,
    context: u64 = 8,
    start: u64 = 16,
    end: u64 = 24,
    run_count: u32 = 32,
    pc: u32 = 36,
    diff_time: u32 = 40
});

macro_rules! records {
    ($($id:literal => $name:ident($($part:ident: $ty:ty = $at:literal),*),)*) => {
        pub(crate) enum Record { $($name($($ty),*),)* }

        #[inline]
        pub(crate) fn decode(bytes: &Bytes) -> Option<Record> {
            Some(match u16::get(bytes, 0) {
                0 if *bytes == [0; 128] => return None,
                $($id => Record::$name($(<$ty>::get(bytes, $at)),*),)*
                _ => return None,
            })
        }

        pub(crate) fn encode(record: &Record) -> Bytes {
            let mut bytes = [0; 128];
            match record {
                $(Record::$name($($part),*) => {
                    u16::put(&$id, &mut bytes, 0);
                    $($part.put(&mut bytes, $at);)*
                })*
            }
            bytes
        }
    };
}

records! {
    0x0000 => TraceStart(h: Ppe = 0, a: u32 = 48, b: u64 = 56),
    0x0100 => TraceEnd(h: Ppe = 0),
    0x0200 => HeartBeat(h: Ppe = 0, a: [u64; 2] = 48),
    0x0300 => ContextSwitch(h: Ppe = 0, a: [u64; 3] = 48, b: [u32; 2] = 72, c: u64 = 80),
    0x0400 => PpeProfile(h: Spe = 0, a: u64 = 48, b: u32 = 56),
    0x0500 => UserEvent(h: Ppe = 0, a: [u32; 20] = 48),
    0x0600 => UserEventInterval(h: Ppe = 0, a: [u32; 20] = 48),
    0x0700 => SpeTraceStart(h: Spe = 0),
    0x0800 => SpeTraceEnd(h: Spe = 0),
    0x0900 => SpeProfile(h: Spe = 0, a: [u32; 20] = 48),
    0x0A00 => SpeOverlay(h: Spe = 0, a: [u32; 3] = 48),
    0x0B00 => SpeUserEvent(h: Spe = 0, a: [u32; 20] = 48),
    0x0C00 => SpeUserEventInterval(h: Spe = 0, a: [u32; 20] = 48),
    0x0D00 => SpeContextRun(h: Ppe = 0, a: [u64; 3] = 48, b: u32 = 72),
    0x0E00 => Maps(h: Ppe = 0, a: [u64; 2] = 48, b: u32 = 64),
    0x0F00 => DaemonInterval(h: Ppe = 0),
    0x0001 => ContextCreate(h: Ppe = 0, a: [u64; 2] = 48, b: u32 = 64),
    0x0701 => ContextCreateAffinity(h: Ppe = 0, a: [u64; 3] = 48, b: u32 = 72),
    0x0101 => ContextDestroy(h: Ppe = 0, a: u64 = 48, b: [u32; 2] = 56),
    0x0201 => GangContextCreate(h: Ppe = 0, a: u64 = 48, b: u32 = 56),
    0x0301 => GangContextDestroy(h: Ppe = 0, a: u64 = 48, b: [u32; 2] = 56),
    0x0401 => ImageOpen(h: Ppe = 0, a: u64 = 48, b: u32 = 56),
    0x0501 => ImageClose(h: Ppe = 0, a: u64 = 48, b: u32 = 56),
    0x0601 => SpeProgramLoad(h: Ppe = 0, a: [u64; 3] = 48, b: [u32; 2] = 72),
    0x1B01 => SpeContextRunInterval(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 6] = 64),
    0x0801 => MfcPut(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0901 => MfcPutf(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0A01 => MfcPutb(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0B01 => MfcGet(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0C01 => MfcGetf(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0D01 => MfcGetb(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 7] = 64),
    0x0E01 => MfcTagStatusReadImm(h: Ppe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x0F01 => MfcTagStatusReadAny(h: Ppe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x1001 => MfcTagStatusReadAll(h: Ppe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x1101 => SpeEventWait(h: Ppe = 0, a: [u64; 2] = 48, b: [u32; 4] = 64),
    0x1201 => SpeOutMboxRead(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1301 => SpeOutIntMboxReadAnyNb(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1401 => SpeOutIntMboxReadAll(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1501 => SpeOutIntMboxReadAny(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1601 => SpeInMboxWriteAnyNb(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1701 => SpeInMboxWriteAll(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1801 => SpeInMboxWriteAny(h: Ppe = 0, a: u64 = 48, b: [u32; 18] = 56),
    0x1901 => SpeSignalWrite(h: Ppe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x0002 => SpeMfcPut(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0102 => SpeMfcPutf(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0202 => SpeMfcPutb(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0302 => SpeMfcGet(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0402 => SpeMfcGetf(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0502 => SpeMfcGetb(h: Spe = 0, a: u64 = 48, b: [u32; 5] = 56),
    0x0602 => SpeMfcPutl(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0702 => SpeMfcPutlf(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0802 => SpeMfcPutlb(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0902 => SpeMfcGetl(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0A02 => SpeMfcGetlf(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0B02 => SpeMfcGetlb(h: Spe = 0, a: u64 = 48, b: [u32; 6] = 56),
    0x0C02 => SpeSndsig(h: Spe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x0D02 => SpeSndsigf(h: Spe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x0E02 => SpeSndsigb(h: Spe = 0, a: u64 = 48, b: [u32; 4] = 56),
    0x0F02 => SpeMfcBarrier(h: Spe = 0, a: u32 = 48),
    0x1002 => SpeMfcEieio(h: Spe = 0, a: [u32; 3] = 48),
    0x1102 => SpeMfcSync(h: Spe = 0, a: u32 = 48),
    0x1202 => SpeMfcReadTagStatus(h: Spe = 0, a: [u32; 3] = 48),
    0x1302 => SpeMfcReadListStallStatus(h: Spe = 0, a: u32 = 48),
    0x1402 => SpeReadEventStatus(h: Spe = 0, a: u32 = 48),
    0x1502 => SpeReadSignal1(h: Spe = 0, a: u32 = 48),
    0x1602 => SpeReadSignal2(h: Spe = 0, a: u32 = 48),
    0x1702 => SpeReadInMbox(h: Spe = 0, a: u32 = 48),
    0x1802 => SpeWriteOutMbox(h: Spe = 0, a: u32 = 48),
    0x1902 => SpeWriteOutIntrMbox(h: Spe = 0, a: u32 = 48),
    0x0003 => PpeMutexInit(h: Ppe = 0, a: u64 = 48),
    0x0103 => PpeMutexLock(h: Ppe = 0, a: u64 = 48, b: u32 = 56),
    0x0203 => PpeMutexTrylock(h: Ppe = 0, a: u64 = 48, b: u32 = 56),
    0x0303 => PpeMutexUnlock(h: Ppe = 0, a: u64 = 48),
    0x0403 => SpeMutexInit(h: Spe = 0, a: u64 = 48),
    0x0503 => SpeMutexLock(h: Spe = 0, a: u64 = 48, b: u32 = 56),
    0x0603 => SpeMutexTrylock(h: Spe = 0, a: u64 = 48, b: u32 = 56),
    0x0703 => SpeMutexUnlock(h: Spe = 0, a: u64 = 48),
}
