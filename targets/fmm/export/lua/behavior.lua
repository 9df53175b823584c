-- The behavior --------------------------------------------------------------------------------------

-- The behaviors that take the pet are asked this often, and the graph does not cut in before them.
local HANDOVER_TICKS = 4
-- In ticks. An action that never ends must not keep the pet from its owner.
local LONGEST_GETTING_UP = 200

-- Returns the player's time.
local function start_tick(c)
  player.pet, player.steps = c.pet, 0
  return c.tick - player.origin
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
  player = new_player(is_first and FIRST_POSE or STANDING_POSE, math.random)
  player.origin = c.tick
end

local function tick(c)
  local now = start_tick(c)
  play(player, now)
  collect_events(player, player.showing, now)
  hear_events(player)
  local move = decide(c)
  play(player, now)
  replay_loop()
  -- The pet stands still while it changes pose.
  local is_moving = move and not is_on_hop(player) and not terminal_pose(player) and move(c)
  if player.was_moving and not is_moving then c.pet:stop() end
  player.was_moving = is_moving
end

-- Leaves only the rest of an action that is changing the pet's pose, if one is under way.
local function finish_pose_change()
  local main, open = player.main, player.open
  for index, step in ipairs(main.to_do) do
    if step.ends and step.ends.action.from ~= step.ends.action.to then
      while open[1] ~= step.ends do table.remove(open, 1) end
      main.to_do, player.due_cut = { table.unpack(main.to_do, index) }, nil
      return
    end
  end
  cut(player)
end

-- A pet that sits or sleeps would slide off in that pose, so it starts to get up at once. One that is
-- halfway between two poses gets to the second first.
local function stop(c, reason)
  forget_state(c)
  c.pet:stop()
  if not player then return end
  player.now = start_tick(c)
  finish_pose_change()
  player.queue, player.pushed, player.pushed_at = {}, {}, player.now
  if reason == "preempted" or reason == "completed" then
    table.insert(player.main.to_do, 1, { get_up = true })
    player.gives_up_at = c.tick + LONGEST_GETTING_UP
    play(player, player.now)
    player.is_getting_up = #player.main.to_do > 0
  end
  if not player.is_getting_up then end_animation() end
end

-- This takes the pet back from the behavior that took it, until it is on its feet.
local function has_to_get_up(c)
  return player ~= nil and player.is_getting_up == true
end

local function stop_getting_up(c)
  player.is_getting_up, player.free_at = false, c.tick + HANDOVER_TICKS + 2
  player.pet = c.pet
  end_animation()
end

local function get_up(c)
  play(player, start_tick(c))
  if is_idle(player) or c.tick >= player.gives_up_at then stop_getting_up(c) else replay_loop() end
end
