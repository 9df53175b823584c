meta:
  id: scp
  title: Petz animation controller
  file-extension: scp
  license: MIT
  endian: le
doc: |
  Everything after the header is a lazy instance, so that a reader can check each count against
  the size of the file before anything is allocated. docs/evidence.md gives the evidence.
seq:
  - id: banner
    terminator: 0
    doc: Starts with PFM_[V2.001]. 62 bytes with its terminator in every file seen.
  - id: num_states
    type: u4
  - id: neutral_state
    type: u4
  - id: wildcard_state
    type: u4
  - id: unknown
    type: u4
    doc: 0 in every file seen.
  - id: num_actions
    type: u4
instances:
  ofs_actions:
    value: banner.size + 21
  actions:
    pos: ofs_actions
    type: action
    repeat: expr
    repeat-expr: num_actions
  ofs_pool:
    value: ofs_actions + num_actions * 32 + 4
  num_pool:
    pos: ofs_pool - 4
    type: u4
  pool:
    pos: ofs_pool
    size: num_pool * 4
    doc: |
      Scripts in s4 words, each led by a length that counts itself. Find them by offset, as there may
      be gaps. They are left as bytes, since a reader can view those as words without parsing each.
  trailer:
    pos: ofs_pool + num_pool * 4
    size-eos: true
    doc: The banner again, then any padding.
types:
  action:
    seq:
      - id: id
        type: u4
      - id: num_scripts
        type: u4
      - id: from_state
        type: u4
      - id: to_state
        type: u4
      - id: unknown16
        type: u2
        doc: Nearly always 0xFFFF; 0 and 3 occur.
      - id: unknown18
        type: u2
        doc: 0, rarely 1.
      - id: transition_flag
        type: u2
        doc: Routes may use this action. From a disassembly of the 1996 Catz engine.
      - id: dialog_role
        type: u2
        doc: Inferred. 0 speaks first, 1 listens first, 3 is no dialog.
      - id: dialog_turns
        type: u2
        doc: Inferred from the listen and done-talking verbs of each script. 0xFFFF is none.
      - id: unknown26
        type: u2
        doc: 0 in every file seen.
      - id: first_script
        type: u4
        doc: In words from the start of the pool. The action's other scripts follow it.
