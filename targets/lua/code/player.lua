-- Playing actions -----------------------------------------------------------------------------------
-- A player walks the routes and scripts, and counts the time that each step takes. Times are in ticks.
-- They keep their fractions, so that loops do not drift.

local TICKS_PER_SECOND = 20
-- Sums of seconds miss an exact time by less than this.
local SLACK = 1e-6

-- These differ from one game to the next, and are defined further down.
local hops_between, player_of, run_own_step
-- Runs the behavior graph for a tick, if there is one.
local decide

local function new_player(pose, random)
  return {
    pose = pose,
    random = random, -- for scripts
    brain_random = random,
    queue = {}, -- the pushes that wait
    -- A track has the time of its next step, and the steps that are left, last first.
    main = { at = 0, to_do = {}, depth = 0 },
    open = {}, -- the actions under way on the main track, outermost first
    stored_scripts = {},
    coming_events = {},
    events = {}, -- this tick's, by name
    now = 0,
    reached = 0, -- when the latest step began, which can be later within this tick
    steps = 0,
  }
end

local function whole(ticks)
  return math.floor(ticks + SLACK)
end

local function report(p, kind, name, at)
  if p.reports then table.insert(p.reports, { kind = kind, name = name, at = at or p.now }) end
end

local function is_idle(p)
  return not p.pushed and #p.queue == 0 and whole(p.main.at) <= whole(p.now)
end

local function is_on_hop(p)
  for _, play in ipairs(p.open) do
    if play.is_hop then return true end
  end
  return false
end

-- The terminal pose that it is in, or is on its way into.
local function terminal_pose(p)
  for _, play in ipairs(p.open) do
    if play.is_final then return play.action.to end
  end
  return TERMINAL[p.pose] and p.pose or nil
end

local function accepts(p, key)
  local pose = terminal_pose(p)
  return pose == nil or (ACTIONS[key] ~= nil and ACTIONS[key].from == pose)
end

-- Drops what is playing. The pose stays where the cut action started.
local function cut(p)
  p.main = { at = math.max(whole(p.now), p.reached), to_do = {}, depth = 0 }
  p.open, p.pushed, p.due_cut = {}, nil, nil
end

local function cut_if_due(p)
  if not p.due_cut then return end
  for _, play in ipairs(p.open) do
    if play.guarded_until > whole(p.now) + 2 * SLACK then return end
  end
  -- A push that was still on its route goes on afterwards.
  if p.due_cut.resumes and p.open[1] and p.open[1].is_hop then table.insert(p.queue, 2, p.pushed) end
  cut(p)
end

-- Drops what is playing, once it is not guarded, and all that waits.
local function interrupt(p)
  p.queue, p.due_cut = {}, {}
  cut_if_due(p)
end

-- Queues an action, with another to play `beside` it. One that interrupts goes first instead.
local function push(p, key, beside)
  if not accepts(p, key) then return false end
  local action, pushed = ACTIONS[key], { action = key, beside = beside }
  if action and action.interrupts then
    if action.to then p.queue = {} end
    table.insert(p.queue, 1, pushed)
    p.due_cut = { resumes = not action.to }
    cut_if_due(p)
  else
    table.insert(p.queue, pushed)
  end
  return true
end

local function give_up(p, fault)
  cut(p)
  p.queue, p.fault, p.steps = {}, fault, math.huge
end

-- A showing is a clip under way: when it `began`, `from` which of its seconds, at what `speed`, and
-- its `length`, `loop` and `events`. This gives the time at which it first reaches an event.
local function time_of(showing, event)
  return showing.began + (event.at - showing.from) / showing.speed * TICKS_PER_SECOND
end

-- An action can be guarded until an event, whose time is known once its clip has started.
local function notice_guards(p, showing)
  for _, play in ipairs(p.open) do
    for _, event in ipairs(showing.speed ~= 0 and not play.is_final and showing.events or {}) do
      local at = event.name == play.action.guard and time_of(showing, event)
      if at and at >= showing.began then play.guarded_until = math.min(play.guarded_until, at) end
    end
  end
end

-- Finds the events that a showing has reached by `time`.
local function collect_events(p, showing, time, is_replaced)
  if not showing or showing.speed == 0 then return end
  local collected = showing.collected or showing.began - 2 * SLACK
  for _, event in ipairs(showing.events) do
    local at = time_of(showing, event)
    if showing.loop and showing.length > 0 then
      -- A loop that gives way just as it ends does not begin another pass.
      local opens_pass = time > showing.began + 2 * SLACK and event.at == (showing.speed < 0 and showing.length or 0)
      local slack = is_replaced and opens_pass and -2 * SLACK or 2 * SLACK
      local pass = showing.length / math.abs(showing.speed) * TICKS_PER_SECOND
      at = at + math.max(0, math.floor((time + slack - at) / pass)) * pass
    end
    if at > collected and at <= time + 2 * SLACK then
      table.insert(p.coming_events, { name = event.name, at = at })
      report(p, "event", event.name, math.ceil(at - 2 * SLACK))
    end
  end
  showing.collected = math.max(collected, time + 2 * SLACK)
end

local function hear_events(p)
  local later = {}
  p.events = {}
  for _, event in ipairs(p.coming_events) do
    if event.at <= p.now + 2 * SLACK then p.events[event.name] = true else table.insert(later, event) end
  end
  p.coming_events = later
end

local function draw(p, amount)
  if type(amount) ~= "table" then return amount end
  local one = draw(p, amount[1])
  local other = draw(p, amount[2])
  return math.min(one, other) + math.floor(p.random() * (math.abs(other - one) + 1))
end

local function draw_action(p, action)
  local drawn = draw(p, action)
  return ACTION_KEYS[drawn] or drawn
end

local function do_next(p, track, steps)
  local to_do = track.to_do
  for index = #steps, 1, -1 do to_do[#to_do + 1] = steps[index] end
  p.steps = p.steps + #steps / 10
end

local function route_to(p, track, pose)
  local hops = pose and not track.layer and hops_between(p.pose, pose) or {}
  for index = #hops, 1, -1 do table.insert(track.to_do, { perform = hops[index], is_hop = true }) end
end

local function perform(p, track, step)
  local action = ACTIONS[step.perform]
  if not action then return end
  if track.depth > MOST_DEPTH then
    return give_up(p, "Calls nest past the limit of " .. MOST_DEPTH .. " at action " .. step.perform .. ".")
  end
  -- Drawn even when recalled, as in Segue, so that the same random numbers give the same run.
  local script = #action.scripts > 0 and draw(p, { 1, #action.scripts })
  script = step.recall and p.stored_scripts[step.perform] or script
  local play = { action = action, is_hop = step.is_hop, stores = step.store and step.perform, script = script }
  if not track.layer then
    -- An action into a terminal pose always plays to its end, since cutting it would undo a death.
    play.is_final = TERMINAL[action.to] and action.from ~= action.to
    play.guarded_until = (play.is_final or type(action.guard) == "string") and math.huge
      or action.guard and track.at + action.guard * TICKS_PER_SECOND or 0
    p.pose = action.from or p.pose
    table.insert(p.open, play)
  end
  track.depth = track.depth + 1
  report(p, "action", step.perform, track.at)
  table.insert(track.to_do, { ends = play })
  do_next(p, track, action.scripts[script] or {})
end

local function end_action(p, track, play)
  local action = play.action
  track.depth = track.depth - 1
  if play.stores and play.script then p.stored_scripts[play.stores] = play.script end
  if track.layer then return end
  -- An action that cuts in, and ends in any pose, goes back to the loop that it cut. Nothing waits for that.
  local loop = p.resting and p.resting.pose == p.pose and p.resting.step or LOOPS[p.pose]
  if action.interrupts and not action.to and loop then run_own_step(p, track, loop, action) end
  p.pose = action.to or p.pose
  table.remove(p.open)
end

local run_step

-- An action on a layer is planned to its end at once, on a track with a clock of its own.
local function play_beside(p, track, step)
  local steps = { { perform = draw_action(p, step.beside) } }
  local to_do = { { times = draw(p, step.times or 1), steps = steps } }
  local own = { at = track.at, to_do = to_do, depth = math.max(1, track.depth), layer = draw(p, step.layer) }
  while #to_do > 0 and p.steps < MOST_STEPS do run_step(p, own, table.remove(to_do)) end
end

function run_step(p, track, step)
  local to_do = track.to_do
  p.steps = p.steps + 1
  if step.perform then
    perform(p, track, step)
  elseif step.ends then
    end_action(p, track, step.ends)
  elseif step.route then
    local action = ACTIONS[draw_action(p, step.route)]
    route_to(p, track, action and action.from)
  elseif step.call then
    local key = draw_action(p, step.call)
    local call = { { route = key }, { perform = key, store = step.store, recall = step.recall } }
    table.insert(to_do, { times = draw(p, step.times or 1), steps = call })
  elseif step.beside then
    play_beside(p, track, step)
  elseif step.chance then
    local percent = draw(p, step.chance)
    do_next(p, track, p.random() * 100 < percent and step.steps or step.otherwise or {})
  elseif step.times then
    local times = draw(p, step.times)
    if times > 1 then table.insert(to_do, { times = times - 1, steps = step.steps }) end
    if times > 0 then do_next(p, track, step.steps) end
  elseif step.finish then
    while not to_do[#to_do].ends do table.remove(to_do) end
  else
    local seconds, is_body_loop = run_own_step(p, track, step)
    if is_body_loop and not p.open[#p.open].is_hop then p.resting = { pose = p.pose, step = step } end
    track.at = track.at + (seconds or 0) * TICKS_PER_SECOND
  end
end

local function begin_push(p, pushed)
  if not accepts(p, pushed.action) then return end
  local steps = { { route = pushed.action }, { perform = pushed.action } }
  if pushed.beside and ACTIONS[pushed.action] then table.insert(steps, 2, { beside = pushed.beside, layer = 0 }) end
  p.pushed, p.pushed_at = pushed, p.main.at
  do_next(p, p.main, steps)
end

-- Moves on to a time, and runs every step that starts within its tick.
local function play(p, now)
  cut_if_due(p)
  if not p.pushed then p.main.at = math.max(p.main.at, whole(p.now)) end
  p.now = now
  while whole(p.main.at) <= whole(now) and p.steps < MOST_STEPS do
    local main = p.main
    local step = table.remove(main.to_do)
    if step then
      p.reached = math.max(p.reached, main.at)
      run_step(p, main, step)
    elseif p.pushed then
      -- A push takes a tick even if it plays nothing.
      main.at, p.pushed, p.due_cut = math.max(main.at, whole(p.pushed_at) + 1), nil, nil
    elseif #p.queue > 0 then
      begin_push(p, table.remove(p.queue, 1))
    else
      return
    end
  end
end
