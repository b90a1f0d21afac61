//! Where a record comes from: the thread, the CPU and the place in the code.

use std::thread_local;

/// The kernel's id of this thread on Linux, as `perf` and `top` show it; elsewhere a serial number.
#[inline]
pub(super) fn thread() -> u64 {
    thread_local!(static ID: u64 = system::thread_id());
    ID.with(|id| *id)
}

pub(super) use system::cpu;

#[cfg(target_os = "linux")]
mod system {
    pub(super) fn thread_id() -> u64 {
        rustix::thread::gettid()
            .as_raw_nonzero()
            .get()
            .unsigned_abs()
            .into()
    }

    #[inline]
    pub(crate) fn cpu() -> u16 {
        u16::try_from(rustix::thread::sched_getcpu()).unwrap_or(u16::MAX)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::sync::atomic::{AtomicUsize, Ordering};

    pub(super) fn thread_id() -> u64 {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed) as u64
    }

    pub(crate) fn cpu() -> u16 {
        0
    }
}

/// An address in the function that this is inlined into, or 0 on other architectures.
///
/// Safe Rust learns such an address only by unwinding the stack, which costs many times what the
/// rest of an event does. The writer's benchmark measures it.
#[inline(always)]
#[allow(unsafe_code)]
pub(super) fn program_counter() -> u64 {
    core::cfg_select! {
        any(target_arch = "x86_64", target_arch = "aarch64") => {
            let address: u64;
            // SAFETY: each instruction writes its output register and touches nothing else.
            unsafe {
                #[cfg(target_arch = "x86_64")]
                core::arch::asm!("lea {}, [rip]", out(reg) address, options(nomem, nostack, preserves_flags));
                #[cfg(target_arch = "aarch64")]
                core::arch::asm!("adr {}, .", out(reg) address, options(nomem, nostack, preserves_flags));
            }
            address
        }
        _ => 0,
    }
}
