//! Memory that is read at random. With small pages most such reads would miss the address cache too, so the system is
//! asked for huge ones.

use crate::error::{Error, Result};
use memmap2::MmapMut;

/// Asks the processor for an item that will soon be read.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, at any address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(at).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, at);
}

/// So many zero bytes.
pub fn huge_pages(length: usize) -> Result<MmapMut> {
    let refused = |error| Error::Refused(format!("cannot get {length} bytes of memory ({error}): preload less"));
    let bytes = MmapMut::map_anon(length).map_err(refused)?;
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}

/// An empty list with room for so many items, or `None` if there is no memory for them.
pub fn room_in_huge_pages<T>(count: usize) -> Option<Vec<T>> {
    let mut items = Vec::<T>::new();
    items.try_reserve_exact(count).ok()?;
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = items.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = (count * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or lies within the list's own memory, and this advice changes no contents.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
    Some(items)
}
