//! Writes small image files, which need not be sound.

/// A TGA file, top row first. `kind` is 1 for a palette of BGR entries, 2 for colour or 3 for grey,
/// plus 8 if it is run-length.
pub fn tga(kind: u8, size: [u16; 2], depth: u8, palette: &[u8], data: &[u8]) -> Vec<u8> {
    let mapped = u8::from(!palette.is_empty());
    let start = [0, mapped, kind, 0, 0, palette.len() as u8 / 3, 0, 24 * mapped, 0, 0, 0, 0];
    [&start, size.map(u16::to_le_bytes).as_flattened(), &[depth, 0x20], palette, data].concat()
}

/// A Windows BMP file. `table` holds its masks, or its palette as `0xRRGGBB`.
pub fn bmp(size: [i32; 2], depth: u32, compression: u32, table: &[u32], data: &[u8]) -> Vec<u8> {
    let colors = if depth <= 8 { table.len() as u32 } else { 0 };
    let header =
        [40, size[0] as u32, size[1] as u32, depth << 16 | 1, compression, 0, 0, 0, colors, 0];
    let header: Vec<_> = header.iter().chain(table).flat_map(|field| field.to_le_bytes()).collect();
    bmp_file(&header, data)
}

/// An OS/2 BMP file, with a palette of BGR entries.
pub fn os2_bmp([width, height]: [u16; 2], depth: u16, palette: &[u8], data: &[u8]) -> Vec<u8> {
    let header = [12, 0, width, height, 1, depth].map(u16::to_le_bytes);
    bmp_file(&[header.as_flattened(), palette].concat(), data)
}

fn bmp_file(header: &[u8], data: &[u8]) -> Vec<u8> {
    let start = 14 + header.len() as u32;
    let fields = [start + data.len() as u32, 0, start].map(u32::to_le_bytes);
    [b"BM", fields.as_flattened(), header, data].concat()
}

/// A GIF file with a palette of RGB entries.
pub fn gif([width, height]: [u16; 2], palette: &[u8], frames: &[gif::Frame]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

/// A PNG file. `format` is its depth, its colour type and whether it is interlaced.
pub fn png(size: [u32; 2], format: [u8; 3], chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let [depth, color, interlaced] = format;
    let header =
        [size.map(u32::to_be_bytes).as_flattened(), &[depth, color, 0, 0, interlaced]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [&[(b"IHDR", &header[..])], chunks, &[(b"IEND", &[])]].concat() {
        file.extend(png_chunk(name, data));
    }
    file
}

pub fn png_chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [name, data].concat();
    let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
    let crc = !body.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift));
    [&(data.len() as u32).to_be_bytes()[..], &body, &crc.to_be_bytes()].concat()
}

/// A zlib stream that holds `data` uncompressed.
pub fn zlib(data: &[u8]) -> Vec<u8> {
    let (low, high) = data.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    let lengths = [data.len() as u16, !(data.len() as u16)].map(u16::to_le_bytes);
    [&[0x78, 1, 1], lengths.as_flattened(), data, &(high << 16 | low).to_be_bytes()].concat()
}

/// A zlib stream of a few kilobytes that inflates to 16 MiB of zeros.
pub fn zlib_bomb() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 4095, 4096);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(&vec![0; 4095 * 4096]).unwrap();
    // The one data chunk comes after the signature and the header chunk.
    assert_eq!(&file[37..41], b"IDAT");
    file[41..][..u32::from_be_bytes(file[33..37].try_into().unwrap()) as usize].to_vec()
}
