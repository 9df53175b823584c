-- Sensing and moving --------------------------------------------------------------------------------
-- Places are on the ground, in x and z. Each way of moving sets the velocity that the mod then applies.

local ARRIVAL = 0.6
-- It wanders this far from its home, in x and in z.
local WANDER_X, WANDER_Z = 17, 7

local function way_to(c, place)
  local here = c.entity:position()
  local x, z = place.x - here.x, place.z - here.z
  return math.sqrt(x * x + z * z), x, z
end

function distance(c, thing)
  return c.places[thing] and (way_to(c, c.places[thing])) or math.huge
end

-- A negative speed leads away from the place.
local function head_for(c, place, speed)
  if not place then return end
  local length, x, z = way_to(c, place)
  if length == 0 then
    c.velocity = { x = math.max(0, -speed), z = 0 }
    return
  end
  local share = math.min(speed, length * TICKS_PER_SECOND) / length
  c.velocity = { x = x * share, z = z * share }
end

function go_to(c, thing, speed)
  head_for(c, c.places[thing], speed)
end

function flee_from(c, thing, speed)
  head_for(c, c.places[thing], -speed)
end

function wander(c, speed)
  if not c.wander_goal or way_to(c, c.wander_goal) <= ARRIVAL then
    local home = c.places.home or c.entity:position()
    local x = home.x + (c.world_random() * 2 - 1) * WANDER_X
    c.wander_goal = { x = x, z = home.z + (c.world_random() * 2 - 1) * WANDER_Z }
  end
  head_for(c, c.wander_goal, speed)
end
