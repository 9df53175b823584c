appId: app.segue.editor
productName: Segue
directories:
  output: release
files:
  - dist/**
  - samples/**
  - '!samples/*/source/**'
  # Electron has Node-API 10, so it only ever loads better-sqlite3 13.
  - '!node_modules/better-sqlite3-node20/**'
asarUnpack:
  - node_modules/better-sqlite3/prebuilds/**
# better-sqlite3 13 ships Node-API binaries, which need no rebuild for Electron.
npmRebuild: false
fileAssociations:
  - ext: scp
    name: Petz animation controller
    mimeType: application/x-petz-scp
    role: Editor
win:
  target: [nsis, portable]
nsis:
  oneClick: false
  # File associations need a per-machine install.
  perMachine: true
mac:
  target: dmg
  category: public.app-category.graphics-design
linux:
  target: AppImage
  category: Graphics
