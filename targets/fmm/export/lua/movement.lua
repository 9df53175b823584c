-- Moving --------------------------------------------------------------------------------------------
-- Each of these steers for one tick, and returns whether it had somewhere to go.

local FASTEST_CRUISE = 4
-- A walker's path ends about this near to its goal.
local WANDER_ARRIVAL = 1.5
-- A spot that cannot be reached is given up after this long.
local WANDER_TICKS = 200
local FLEE_STRIDE = 4
-- To go to a thing as slowly as this is only to turn towards it.
local TURNING_SPEED = 0.05

local function steer(c, point, speed)
  if not point then return false end
  c.pet:steer_to(point, math.min(FASTEST_CRUISE, speed * CRUISE_PER_SPEED * c.pet.species.speed))
  return true
end

function go_to(c, thing, speed)
  local place = place_of(c, thing)
  if speed > TURNING_SPEED then return steer(c, place, speed) end
  if place then c.actuator:look_at(place) end
  return false
end

function flee_from(c, thing, speed)
  local place, here = place_of(c, thing), c.pet.position
  if not place then return false end
  local away = math.atan2(here.z - place.z, here.x - place.x)
  local x, z = here.x + math.cos(away) * FLEE_STRIDE, here.z + math.sin(away) * FLEE_STRIDE
  return steer(c, { x = x, y = here.y, z = z }, speed)
end

function wander(c, speed)
  local goal = c.memory:get(MEMORY.wander_goal)
  if not goal or c.pet:distance_to(goal) < WANDER_ARRIVAL then
    goal = c.pet:rest_point(c.pet.anchor or c.pet.position, c.settings.wander_radius)
    if goal then c.memory:set(MEMORY.wander_goal, goal, WANDER_TICKS) end
  end
  return steer(c, goal, speed)
end
