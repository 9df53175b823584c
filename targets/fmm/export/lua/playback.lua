-- Playing actions -----------------------------------------------------------------------------------
-- The plugin plays an animation once, over its own idle or walk, and does not say when it ends. So this
-- walks the routes and scripts itself, and counts the ticks that each animation takes.

local TICKS_PER_SECOND = 20
-- Sums of seconds miss an exact time by less than this.
local SLACK = 1e-6
-- Keeps a tick under the plugin's 20,000 instructions. Steps past it wait for the next tick.
local MOST_STEPS = 100
local LONGEST_QUEUE = 64
-- Only an action that keeps calling itself leaves this many steps to do.
local MOST_TO_DO = 2000
local HELD_TICKS = 20

-- A memory cannot hold a list, so what is playing is kept here. Each pet runs its own copy of this file.
local player

local function reset_player(c, pose)
  player = {
    pose = pose,
    queue = {}, -- the actions that wait
    to_do = {}, -- the steps left of the one that plays, last first
    open_hops = 0,
    stored_scripts = {},
    coming_events = {},
    events = {}, -- this tick's, by name
    -- Times are in ticks since `origin`. They keep their fractions, so that loops do not drift.
    origin = c.tick,
    now = 0,
    next_step_at = 0,
    last_step_at = 0,
  }
end

local function whole(ticks)
  return math.floor(ticks + SLACK)
end

local function is_idle()
  return not player.pushed_at and #player.queue == 0 and whole(player.next_step_at) <= player.now
end

local function push(action)
  local playing = player.pushed_at and 1 or 0
  if #player.queue + playing < LONGEST_QUEUE then table.insert(player.queue, action) end
end

-- Drops what is playing and all that waits. The pose stays where the cut action started.
local function interrupt()
  player.queue, player.to_do, player.pushed_at, player.open_hops = {}, {}, nil, 0
  player.next_step_at = math.max(player.now, player.last_step_at)
end

-- Finds the events that the showing animation has reached by `time`.
local function collect_events(time, is_replaced)
  local showing = player.showing
  if not showing then return end
  for _, due in ipairs(showing.events) do
    local at = showing.began + due.at * TICKS_PER_SECOND
    if showing.loop then
      -- A loop that gives way just as it ends does not begin another pass.
      local slack = is_replaced and due.at == 0 and -2 * SLACK or 2 * SLACK
      at = at + math.max(0, math.floor((time + slack - at) / showing.ticks)) * showing.ticks
    end
    if at > showing.collected and at <= time + 2 * SLACK then
      table.insert(player.coming_events, { name = due.name, at = at })
    end
  end
  showing.collected = math.max(showing.collected, time + 2 * SLACK)
end

local function hear_events()
  collect_events(player.now)
  local later = {}
  player.events = {}
  for _, due in ipairs(player.coming_events) do
    if due.at <= player.now + 2 * SLACK then player.events[due.name] = true else table.insert(later, due) end
  end
  player.coming_events = later
end

local function start_animation(c, name)
  local animation = ANIMATIONS[name] or {}
  -- Asking for the plugin's own idle or walk would leave the last animation playing over it.
  if animation.is_base then c.pet:play_animation(END_ANIMATION) end
  c.pet:play_animation(animation.as or name)
end

-- Leaves the pet to the plugin's own idle and walk.
local function end_animation(c)
  if player.showing then c.pet:play_animation(END_ANIMATION) end
  player.showing = nil
end

-- Returns the seconds left of the animation. A loop that is already showing goes on where it is.
local function show(c, step)
  local animation, showing, at = ANIMATIONS[step.play], player.showing, player.next_step_at
  local length, loop = animation.seconds, step.loop
  if loop == nil then loop = animation.loop end
  if loop and showing and showing.loop and showing.name == step.play then
    local position = (at - showing.began) / TICKS_PER_SECOND
    return length - math.max(0, position - math.floor((position + SLACK) / length) * length)
  end
  collect_events(at, true)
  player.showing = {
    name = step.play, loop = loop, began = at, ticks = length * TICKS_PER_SECOND, passes = 1,
    events = step.events or animation.events or {}, collected = at - 1, held = animation.held,
  }
  -- A fade starts from the end of the animation before it, so one that is cut short has none.
  local has_ended = showing and (showing.loop or at + SLACK >= showing.began + showing.ticks)
  local faded = has_ended and step.after and step.after[showing.holds or showing.name]
  start_animation(c, faded or step.play)
  return length
end

-- Follows an animation that has ended with a loop of its last frame.
local function hold(c, showing)
  if player.now < whole(showing.began) + math.ceil(showing.ticks - SLACK) then return end
  collect_events(showing.began + showing.ticks, true)
  player.showing = {
    name = showing.held, holds = showing.name, loop = true, began = player.now, ticks = HELD_TICKS, passes = 1,
    events = {}, collected = 0,
  }
  start_animation(c, showing.held)
end

local function replay_loop(c)
  local showing = player.showing
  if not showing then return end
  if not showing.loop then return showing.held and hold(c, showing) end
  local passes = math.ceil((player.now + 1 - SLACK - showing.began) / showing.ticks)
  if passes <= showing.passes then return end
  showing.passes = passes
  start_animation(c, showing.name)
end

local function draw(amount)
  if type(amount) == "number" then return amount end
  local one = draw(amount[1])
  local other = draw(amount[2])
  return math.random(math.min(one, other), math.max(one, other))
end

local function one_of(action)
  if type(action) == "table" then return action[math.random(#action)] end
  return action
end

local function do_next(steps)
  local to_do = player.to_do
  for index = #steps, 1, -1 do to_do[#to_do + 1] = steps[index] end
  player.steps = player.steps + #steps / 10
end

local function route_to(action)
  local routes = action and ROUTES[player.pose]
  local hops = routes and routes[action.from] or {}
  for index = #hops, 1, -1 do table.insert(player.to_do, { perform = hops[index], is_hop = true }) end
end

local function perform(step)
  local action = ACTIONS[step.perform]
  if not action then return end
  local script = #action.scripts > 0 and math.random(#action.scripts)
  script = step.recall and player.stored_scripts[step.perform] or script
  player.pose = action.from or player.pose
  if step.is_hop then player.open_hops = player.open_hops + 1 end
  table.insert(player.to_do, { ends = step, script = script })
  do_next(action.scripts[script] or {})
end

local function end_action(performed, script)
  player.pose = ACTIONS[performed.perform].to or player.pose
  if performed.is_hop then player.open_hops = player.open_hops - 1 end
  if performed.store then player.stored_scripts[performed.perform] = script end
end

-- Returns the seconds that the step takes, if it takes any.
local function run_step(c, step)
  local to_do = player.to_do
  if step.play then
    local left = show(c, step)
    return step.seconds or left
  elseif step.wait then
    return step.wait
  elseif step.perform then
    perform(step)
  elseif step.ends then
    end_action(step.ends, step.script)
  elseif step.route then
    route_to(ACTIONS[one_of(step.route)])
  elseif step.get_up then
    if player.pose ~= WALKING_POSE then route_to({ from = STANDING_POSE }) end
  elseif step.call then
    local action = one_of(step.call)
    local call = { { route = action }, { perform = action, store = step.store, recall = step.recall } }
    table.insert(to_do, { times = draw(step.times or 1), steps = call })
  elseif step.chance then
    local percent = draw(step.chance)
    do_next(math.random() * 100 < percent and step.steps or step.otherwise or {})
  elseif step.times then
    local times = draw(step.times)
    if times > 1 then table.insert(to_do, { times = times - 1, steps = step.steps }) end
    if times > 0 then do_next(step.steps) end
  elseif step.raise then
    table.insert(player.coming_events, { name = step.raise, at = player.now })
  elseif step.stop then
    collect_events(player.next_step_at, true)
    end_animation(c)
  elseif step.finish then
    while not to_do[#to_do].ends do table.remove(to_do) end
  end
end

-- Runs every step that starts within this tick.
local function play(c)
  if not player.pushed_at then player.next_step_at = math.max(player.next_step_at, player.now) end
  while whole(player.next_step_at) <= player.now and player.steps < MOST_STEPS do
    local at, step = player.next_step_at, table.remove(player.to_do)
    if step then
      player.steps, player.last_step_at = player.steps + 1, at
      player.next_step_at = at + (run_step(c, step) or 0) * TICKS_PER_SECOND
      if #player.to_do > MOST_TO_DO then interrupt() end
    elseif player.pushed_at then
      -- An action takes a tick even if it plays nothing.
      player.next_step_at, player.pushed_at = math.max(at, whole(player.pushed_at) + 1), nil
    elseif #player.queue > 0 then
      local action = table.remove(player.queue, 1)
      player.pushed_at = at
      do_next({ { route = action }, { perform = action } })
    else
      return
    end
  end
end
