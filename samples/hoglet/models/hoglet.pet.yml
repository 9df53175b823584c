# The hoglet: a small hedgehog that snuffles about by day and curls up at night.
# To use it on a server, copy models/ and pet_behaviors/ into plugins/FreeMinecraftModels/.
species: hoglet
model: hoglet # hoglet.bbmodel, beside this file
name: Hoglet
body: PIG # the hidden mob that carries the model
locomotion: GROUNDED
health: 10
icon: SWEET_BERRIES
tamingFood: [SWEET_BERRIES]

follow:
  distance: 6 # it follows from this many blocks away
  leashDistance: 10 # and hurries from this many
  roamRadius: 4

# Priorities decide which module moves the pet, and this order does not.
behaviors:
  - stay
  - follow_owner: { speed: 0.35 }
  - forage: { sniffs: 2 } # pet_behaviors/forage.lua; its default is 3
  - wander
  - idle_look
