meta:
  id: bdt_frame
  title: One frame of a Petz animation
  file-extension: bdt
  license: MIT
  endian: le
doc: |
  A BDT is its length (u4), a version (u2), a line of text and then frames. The text varies, so
  frames are found through the offsets in the BHD.
params:
  - id: num_balls
    type: u2
seq:
  - id: bounds
    size: 12
  - id: flags
    type: u2
    doc: 1 marks the first frame of an animation and 2 the last.
  - id: balls
    type: ball
    repeat: expr
    repeat-expr: num_balls
  - id: num_size_changes
    type: u2
  - id: size_changes
    type: size_change
    repeat: expr
    repeat-expr: num_size_changes
types:
  ball:
    seq:
      - { id: x, type: s2 }
      - { id: y, type: s2 }
      - { id: z, type: s2 }
      - { id: tilt, type: s1 }
      - { id: turn, type: s1 }
      - { id: roll, type: s1 }
      - { id: extra_tilt, type: s1, doc: Named by OpenPetz. Always 0 for the cat and the dog. }
  size_change:
    doc: Added to a ball's diameter for this frame only.
    seq:
      - { id: ball, type: s2 }
      - { id: change, type: s2 }
