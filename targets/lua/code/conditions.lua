-- What the graph asks and does ----------------------------------------------------------------------

-- A state that pushes faster than its actions play would otherwise fill memory.
local LONGEST_QUEUE = 64

function chance(c, percent)
  return player_of(c).brain_random() * 100 < percent
end

-- Asked every tick, it is true once in about this many seconds.
function about(c, seconds)
  return player_of(c).brain_random() * seconds < 1 / TICKS_PER_SECOND
end

-- The seconds since the graph first ran.
function clock(c)
  return (c.tick - c.memory:get(MEMORY.first_tick)) / TICKS_PER_SECOND
end

function event(c, name)
  return player_of(c).events[name] == true
end

function in_pose(c, pose)
  return player_of(c).pose == pose
end

local function push_for(c, choice)
  local p = player_of(c)
  if #p.queue + (p.pushed and 1 or 0) < LONGEST_QUEUE then push(p, choice.push, choice.beside) end
end

-- A memory takes only finite numbers, and the distance to an absent thing is endless.
function finite(number)
  return number == number and math.max(-1e300, math.min(1e300, number)) or 0
end
