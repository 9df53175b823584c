meta:
  id: bhd
  title: Petz frame index
  file-extension: bhd
  license: MIT
  endian: le
doc: The tables are lazy instances, so that a reader can check the counts first.
seq:
  - id: len_header
    type: u2
    doc: 3174 in Petz 4, 3440 in Babyz.
  - id: len_frame_header
    type: u2
    doc: 14 in every file seen. The meaning is from OpenPetz.
  - id: version
    type: u2
  - id: num_ball_sizes
    type: u2
  - id: first_frame
    type: u4
    doc: 0 in every file seen. The meaning is from OpenPetz.
  - id: num_frame_offsets
    type: u4
  - id: standing_frame
    type: u4
  - id: bounds
    size: 12
  - id: unknown
    size: 6
instances:
  num_slots:
    value: (len_header - 3040) / 2
    doc: The size table has a fixed length, whatever the number of balls.
  ball_sizes:
    pos: 38
    type: s2
    repeat: expr
    repeat-expr: num_ball_sizes
  num_animation_ends:
    pos: 38 + num_slots * 2
    type: u2
  animation_ends:
    pos: 40 + num_slots * 2
    type: u2
    repeat: expr
    repeat-expr: num_animation_ends
    doc: Cumulative and exclusive. There is room for 1,500.
  frame_offsets:
    pos: len_header
    type: u4
    repeat: expr
    repeat-expr: num_frame_offsets
    doc: Each frame's byte offset in the BDT of its own animation.
