-- The behavior --------------------------------------------------------------------------------------

-- The behaviors that take the pet are asked this often, and the graph does not cut in before them.
local HANDOVER_TICKS = 4
-- In ticks. An action that never ends must not keep the pet from its owner.
local LONGEST_GETTING_UP = 200

local function start_tick(c)
  player.now, player.steps = c.tick - player.origin, 0
end

local function is_free(c)
  return not (player and player.free_at and c.tick < player.free_at)
end

-- While another behavior had the pet, the plugin showed its own idle and walk. So the graph begins
-- again, from standing. Its variables keep their values.
local function start(c)
  local is_first = not c.memory:contains(MEMORY.first_tick)
  if is_first then
    c.memory:set(MEMORY.first_tick, c.tick)
    for memory, setting in pairs(VARIABLES) do c.memory:set(memory, c.settings[setting]) end
  end
  c.memory:set(MEMORY.started_at, c.pet.position)
  forget_state(c)
  reset_player(c, is_first and FIRST_POSE or STANDING_POSE)
end

local function tick(c)
  start_tick(c)
  play(c)
  hear_events()
  local move = decide(c)
  play(c)
  replay_loop(c)
  -- The pet stands still while it changes pose.
  local is_moving = move and player.open_hops == 0 and move(c)
  if player.was_moving and not is_moving then c.pet:stop() end
  player.was_moving = is_moving
end

-- The steps that are left of an action which is changing the pet's pose, or nil.
local function rest_of_pose_change()
  for index, step in ipairs(player.to_do) do
    local action = step.ends and ACTIONS[step.ends.perform]
    if action and action.from ~= action.to then return { table.unpack(player.to_do, index) } end
  end
end

-- A pet that sits or sleeps would slide off in that pose, so it starts to get up at once. One that is
-- halfway between two poses gets to the second first.
local function stop(c, reason)
  forget_state(c)
  c.pet:stop()
  if not player then return end
  start_tick(c)
  local rest = rest_of_pose_change()
  if not rest then interrupt() end
  player.queue, player.to_do, player.pushed_at = {}, rest or {}, player.now
  if reason == "preempted" or reason == "completed" then
    table.insert(player.to_do, 1, { get_up = true })
    player.gives_up_at = c.tick + LONGEST_GETTING_UP
    play(c)
    player.is_getting_up = #player.to_do > 0
  end
  if not player.is_getting_up then end_animation(c) end
end

-- This takes the pet back from the behavior that took it, until it is on its feet.
local function has_to_get_up(c)
  return player ~= nil and player.is_getting_up == true
end

local function stop_getting_up(c)
  player.is_getting_up, player.free_at = false, c.tick + HANDOVER_TICKS + 2
  end_animation(c)
end

local function get_up(c)
  start_tick(c)
  play(c)
  if is_idle() or c.tick >= player.gives_up_at then stop_getting_up(c) else replay_loop(c) end
end
