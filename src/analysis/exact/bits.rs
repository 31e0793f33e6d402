//! Fields of any width, written to words, read from them or only counted.

pub fn width_of(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}

/// One pass over some fields.
pub trait Bits {
    /// Gives the value that the field has afterwards: its own, unless it is being read.
    fn pass(&mut self, value: u64, width: u32) -> u64;

    #[inline(always)]
    fn number<T: Copy + Into<u64> + TryFrom<u64>>(&mut self, field: &mut T, width: u32) {
        *field = T::try_from(self.pass((*field).into(), width)).unwrap_or(*field);
    }

    #[inline(always)]
    fn wide(&mut self, field: &mut u128, width: u32) {
        let low = self.pass(*field as u64, width.min(64));
        let high = if width > 64 { self.pass((*field >> 64) as u64, width - 64) } else { 0 };
        *field = u128::from(high) << 64 | u128::from(low);
    }

    #[inline(always)]
    fn flag(&mut self, field: &mut bool) {
        *field = self.pass((*field).into(), 1) == 1;
    }

    /// `field` is at `place` among `all`.
    #[inline(always)]
    fn choice<T: Copy>(&mut self, field: &mut T, place: usize, all: &[T]) {
        let place = self.pass(place as u64, width_of(all.len() as u32 - 1));
        *field = all.get(place as usize).copied().unwrap_or(*field);
    }
}

impl Bits for usize {
    fn pass(&mut self, value: u64, width: u32) -> u64 {
        *self += width as usize;
        value
    }
}

/// Fewer than 64 bits, which need no test for the end of a word.
pub struct Gathering {
    code: u64,
    used: u32,
}

pub struct Scattering(u64);

impl Bits for Gathering {
    #[inline(always)]
    fn pass(&mut self, value: u64, width: u32) -> u64 {
        debug_assert!(value >> width == 0, "{value} is wider than {width} bits");
        (self.code, self.used) = (self.code | value << self.used, self.used + width);
        value
    }
}

impl Bits for Scattering {
    #[inline(always)]
    fn pass(&mut self, _: u64, width: u32) -> u64 {
        let value = self.0 & ((1 << width) - 1);
        self.0 >>= width;
        value
    }
}

pub struct Writer<'a> {
    words: std::slice::IterMut<'a, u64>,
    word: u64,
    used: u32,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(words: &'a mut [u64]) -> Self {
        Self { words: words.iter_mut(), word: 0, used: 0 }
    }

    /// Fields that are `width` wide together.
    #[inline(always)]
    pub fn group(&mut self, width: u32, fields: impl FnOnce(&mut Gathering)) {
        let mut group = Gathering { code: 0, used: 0 };
        fields(&mut group);
        self.pass(group.code, width);
    }

    #[inline(always)]
    pub fn finish(mut self) {
        self.words.for_each(|word| *word = std::mem::take(&mut self.word));
    }
}

impl Bits for Writer<'_> {
    #[inline(always)]
    fn pass(&mut self, value: u64, width: u32) -> u64 {
        debug_assert!(value.unbounded_shr(width) == 0, "{value} is wider than {width} bits");
        let room = u64::BITS - self.used;
        (self.word, self.used) = (self.word | value << self.used, self.used + width);
        if self.used >= u64::BITS {
            self.words.next().into_iter().for_each(|word| *word = self.word);
            (self.word, self.used) = (value.unbounded_shr(room), self.used - u64::BITS);
        }
        value
    }
}

pub struct Reader<'a> {
    words: &'a [u64],
    used: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u64]) -> Self {
        Self { words, used: 0 }
    }

    #[inline(always)]
    pub fn group(&mut self, width: u32, fields: impl FnOnce(&mut Scattering)) {
        fields(&mut Scattering(self.pass(0, width)));
    }
}

impl Bits for Reader<'_> {
    #[inline(always)]
    fn pass(&mut self, _: u64, width: u32) -> u64 {
        let word = |place: usize| u128::from(self.words.get(place).copied().unwrap_or(0));
        let pair = word(self.used / 64) | word(self.used / 64 + 1) << 64;
        let value = (pair >> (self.used % 64)) as u64 & u64::MAX.unbounded_shr(u64::BITS - width);
        self.used += width as usize;
        value
    }
}
