//! Checks the sizes in an Ogg file, which the decoder would allocate unseen.

/// Room for a picture among the comments.
const PACKET_BYTES: usize = 16 << 20;
/// The numbers that the codebooks unpack to.
const CODEBOOK_VALUES: u64 = 1 << 23;

/// The bytes up to the end of the stream, by the page layout of RFC 3533.
pub(super) fn stream_length(bytes: &[u8]) -> Result<usize, &'static str> {
    let (mut rest, mut packet) = (bytes, 0);
    loop {
        let mut take = |count: usize| rest.split_off(..count).ok_or("it has no last page");
        let header = take(27)?;
        if !header.starts_with(b"OggS") || header[14..18] != bytes[14..18] {
            return Err("a page is not of its one stream");
        }
        for &length in take(header[26].into())? {
            packet = if take(length.into())?.len() == 255 { packet + 255 } else { 0 };
            if packet > PACKET_BYTES {
                return Err("a packet is over the limit of 16 MiB");
            }
        }
        if header[5] & 4 != 0 {
            return Ok(bytes.len() - rest.len());
        }
    }
}

/// Walks the codebooks of a setup header, by section 3.2.1 of the Vorbis I specification.
pub(super) fn check_codebooks(setup: &[u8]) -> Option<()> {
    let mut bits = setup.get(7..)?.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
    let mut read =
        |width: u32| (0..width).try_fold(0, |sum, bit| Some(sum | u64::from(bits.next()?) << bit));
    let mut room = CODEBOOK_VALUES;
    for _ in 0..=read(8)? {
        let (_sync, dimensions, entries) = (read(24)?, read(16).filter(|&n| n > 0)?, read(24)?);
        // An entry's place in the Huffman tree costs as much as some 20 numbers.
        room = room.checked_sub(entries * (dimensions + 20))?;
        let ordered = read(1)? == 1;
        if ordered {
            let (_length, mut left) = (read(5)?, entries);
            while left > 0 {
                left = left.checked_sub(read(left.ilog2() + 1)?)?;
            }
        } else {
            let sparse = read(1)? == 1;
            for _ in 0..entries {
                if !sparse || read(1)? == 1 {
                    read(5)?;
                }
            }
        }
        let fits = |root: &u64| root.checked_pow(dimensions as u32).is_some_and(|n| n <= entries);
        let values = match read(4)? {
            0 => continue,
            1 => (1..).take_while(fits).count() as u64,
            _ => entries * dimensions,
        };
        let (_range, width, _sequence) = (read(64)?, read(4)? as u32 + 1, read(1)?);
        (0..values).try_for_each(|_| read(width).map(drop))?;
    }
    Some(())
}
