//! Checks the sizes in an Ogg file before the decoder sees it. lewton allocates whatever a header
//! asks for, so a small damaged file could otherwise take gigabytes.

/// The largest packet. It leaves room for a picture among the comments.
const PACKET_BYTES: usize = 16 << 20;
/// The most numbers that the codebooks may unpack to.
const CODEBOOK_VALUES: u64 = 1 << 23;

/// The bytes up to the end of the stream, by the page layout of RFC 3533.
pub(super) fn stream_length(bytes: &[u8]) -> Result<usize, &'static str> {
    // A page's header has flags at byte 5, its stream's number at 14 and a count of segments at 26.
    const HEADER_BYTES: usize = 27;
    const IS_LAST_PAGE: u8 = 4;
    let mut rest = bytes;
    let mut packet = 0;
    loop {
        let mut take = |count: usize| rest.split_off(..count).ok_or("it has no last page");
        let header = take(HEADER_BYTES)?;
        if !header.starts_with(b"OggS") || header[14..18] != bytes[14..18] {
            return Err("a page is not of its one stream");
        }
        for &length in take(header[26].into())? {
            take(length.into())?;
            // A full segment means that its packet goes on in the next.
            packet = if length == 255 { packet + 255 } else { 0 };
            if packet > PACKET_BYTES {
                return Err("a packet is over the limit of 16 MiB");
            }
        }
        if header[5] & IS_LAST_PAGE != 0 {
            return Ok(bytes.len() - rest.len());
        }
    }
}

/// Walks the codebooks of a setup header, by section 3.2.1 of the Vorbis I specification.
pub(super) fn check_codebooks(setup: &[u8]) -> Option<()> {
    // The packet opens with its type and the word `vorbis`.
    let mut bits = Bits { bytes: setup.get(7..)?, at: 0 };
    let mut room = CODEBOOK_VALUES;
    for _ in 0..=bits.read(8)? {
        let _sync_pattern = bits.read(24)?;
        let dimensions = bits.read(16)?;
        let entries = bits.read(24)?;
        if dimensions == 0 {
            return None;
        }
        // An entry's place in the Huffman tree costs as much as some 20 numbers.
        room = room.checked_sub(entries * (dimensions + 20))?;
        skip_codeword_lengths(&mut bits, entries)?;
        skip_lookup_table(&mut bits, entries, dimensions)?;
    }
    Some(())
}

fn skip_codeword_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.read(1)? == 1;
    if is_ordered {
        // The lengths rise, so the file only says how many entries have each.
        let _first_length = bits.read(5)?;
        let mut left = entries;
        while left > 0 {
            left = left.checked_sub(bits.read(left.ilog2() + 1)?)?;
        }
    } else {
        // In a sparse codebook, a bit says whether each entry is used.
        let is_sparse = bits.read(1)? == 1;
        for _ in 0..entries {
            if !is_sparse || bits.read(1)? == 1 {
                let _length = bits.read(5)?;
            }
        }
    }
    Some(())
}

fn skip_lookup_table(bits: &mut Bits, entries: u64, dimensions: u64) -> Option<()> {
    let fits = |root: &u64| root.checked_pow(dimensions as u32).is_some_and(|n| n <= entries);
    let values = match bits.read(4)? {
        0 => return Some(()),
        // The entries are a lattice, and only the values along one side of it are stored.
        1 => (1..).take_while(fits).count() as u64,
        _ => entries * dimensions,
    };
    let _minimum_and_step = bits.read(64)?;
    let width = bits.read(4)? as u32 + 1;
    let _is_sequence = bits.read(1)?;
    for _ in 0..values {
        bits.read(width)?;
    }
    Some(())
}

/// Reads numbers that are packed lowest bit first.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn read(&mut self, width: u32) -> Option<u64> {
        let mut number = 0;
        for place in 0..width {
            let bit = self.bytes.get(self.at / 8)? >> (self.at % 8) & 1;
            number |= u64::from(bit) << place;
            self.at += 1;
        }
        Some(number)
    }
}
