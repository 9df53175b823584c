-- Finding things ------------------------------------------------------------------------------------

-- A flyer keeps its height, so for it a thing is at the spot above.
local function place_of(c, thing)
  local place = PLACES[thing](c)
  if not (place and FLIES) then return place end
  return { x = place.x, y = place.y + c.pet.species.hover_height, z = place.z }
end

function distance(c, thing)
  local place = place_of(c, thing)
  return place and c.pet:distance_to(place) or math.huge
end
