-- What conditions ask -------------------------------------------------------------------------------

function chance(percent)
  return math.random() * 100 < percent
end

-- Asked every tick, it is true once in about this many seconds.
function about(seconds)
  return math.random() * seconds < 1 / TICKS_PER_SECOND
end

-- The seconds since the pet came out.
function clock(c)
  return (c.tick - c.memory:get(MEMORY.first_tick)) / TICKS_PER_SECOND
end

function event(name)
  return player.events[name] == true
end

function in_pose(pose)
  return player.pose == pose
end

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

-- A memory takes only finite numbers, and the distance to an absent thing is endless.
function finite(number)
  return number == number and math.max(-1e300, math.min(1e300, number)) or 0
end
