//! Zeroed memory for a large table. Huge pages spare it most faults, and most misses in the address cache.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

#[derive(Debug)]
pub enum Pages<T> {
    Small(Vec<T>),
    Large(MmapMut),
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Self {
        const HUGE_PAGE: usize = 1 << 21;
        let bytes = len * size_of::<T>();
        match (bytes >= HUGE_PAGE).then(|| MmapMut::map_anon(bytes)) {
            Some(Ok(map)) => {
                // Only advice: without it the table works the same.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                Pages::Large(map)
            }
            _ => Pages::Small(vec![T::zeroed(); len]),
        }
    }

    /// Moves the items out of huge pages, which can't grow.
    #[inline]
    pub fn growable(&mut self) -> &mut Vec<T> {
        if let Pages::Large(_) = self {
            *self = self.clone();
        }
        let Pages::Small(items) = self else { unreachable!("a copy is small") };
        items
    }
}

impl<T: Pod> Clone for Pages<T> {
    fn clone(&self) -> Self {
        Pages::Small(self.to_vec())
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Pages::Small(items) => items,
            Pages::Large(map) => bytemuck::cast_slice(map),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Pages::Small(items) => items,
            Pages::Large(map) => bytemuck::cast_slice_mut(map),
        }
    }
}
