appId: app.segue.editor
productName: Segue
icon: renderer/shell/icon.svg
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: release
publish: null

files:
  - LICENSE
  - bin/**
  - dist/**
  - '!dist/.segue-stamp'
  - samples/**
  - '!samples/*/source/**'
  # Electron has Node-API 10, so it only ever loads a prebuilt better-sqlite3 13.
  - '!node_modules/{better-sqlite3-node20,node-addon-api}/**'
  - '!node_modules/better-sqlite3/{build,deps,src}/**'
  - '!node_modules/better-sqlite3/prebuilds/!(*-${arch}).node'
allowMissingDependencies: false
# Node-API binaries need no rebuild for Electron.
npmRebuild: false
# Samples are opened by path like any file, and system dialogs cannot see into an archive.
# Plain files also let the tests run the packaged folder on Node.
asar: false

# The inspector's fuse stays on: Playwright needs it to start the very binary that ships.
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false

# Only SCP is claimed. Models and game files belong to other programs (.cat is also a Windows
# security catalog), so each system below lists Segue for them under "Open with".
fileAssociations:
  - ext: scp
    name: Petz animation controller
    description: Petz animation controller
    mimeType: application/x-petz-scp

win:
  target: [nsis, portable]
nsis:
  artifactName: ${productName}-${version}-setup-${arch}.${ext}
  oneClick: false
  # File associations need a per-machine install.
  perMachine: true
  include: scripts/open-with.nsh
portable:
  artifactName: ${productName}-${version}-portable-${arch}.${ext}
  # Gives each start a folder of its own. With a shared one, a second start deletes the first one's files.
  unpackDirName: true

mac:
  target:
    - target: dmg
      arch: [arm64, x64]
  category: public.app-category.graphics-design
  # Apple silicon starts nothing without a signature. An ad hoc one rules out the hardened runtime.
  identity: '-'
  hardenedRuntime: false
  fileAssociations:
    - ext: [glb, gltf, vrm, bbmodel, fmmodel]
      name: Animated model
      rank: Alternate
    - ext: [cat, dog, toy, clo]
      name: Petz game file
      rank: Alternate

linux:
  target: AppImage
  category: Graphics
  mimeTypes: [model/gltf-binary, model/gltf+json]
  syncDesktopName: true
appImage:
  # The default is --no-sandbox.
  executableArgs: []
extraMetadata:
  desktopName: segue.desktop
