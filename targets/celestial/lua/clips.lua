-- Timing clips, and making the runtime's calls ------------------------------------------------------

local TICKS_PER_SECOND = 20
local TOP_LAYER = 7
-- Sums of seconds miss an exact time by less than this.
local SLACK = 1e-6

local function clamp(value, lowest, highest)
  return math.min(highest, math.max(lowest, value))
end

local function whole(ticks)
  return math.floor(ticks + SLACK)
end

-- Keeps a list in order of time. Of two entries at one time, the older comes first.
local function schedule(list, entry)
  local place = #list + 1
  while place > 1 and list[place - 1].at > entry.at do place = place - 1 end
  table.insert(list, place, entry)
end

-- Where a clip has got to, if it is already looping on its layer.
local function phase_of(self, clip, options, at)
  local before, length = self.on_layer[options.layer], CLIPS[clip].seconds
  if not before or before.clip ~= clip or not before.options.loop then return nil end
  if before.ends or length == 0 then return nil end
  if (not before.options.root_motion) ~= (not options.root_motion) then return nil end
  local position = before.from + (at - before.at) * (before.options.speed or 1)
  return math.max(0, position - math.floor((position + SLACK) / length) * length)
end

-- Schedules a clip step. Returns the seconds for which its script waits.
local function plan_clip(self, step, track)
  local at, length = track.clock / TICKS_PER_SECOND, CLIPS[step.clip].seconds
  local options = {}
  for key, value in pairs(step.options or {}) do options[key] = value end
  -- In a layered action, a clip that names no layer takes the action's, and plays once.
  local beside = options.layer == nil and track.layer
  options.layer = options.layer or (beside and clamp(beside + 1, 1, TOP_LAYER)) or 0
  if options.loop == nil then options.loop = not beside and CLIPS[step.clip].loop end
  if options.hold == nil then options.hold = options.layer == 0 end

  local speed = options.speed or 1
  local first, last = 0, length
  if speed < 0 then first, last = length, 0 end
  local to = clamp(step.to or last, 0, length)
  local phase = options.loop and not options.start and phase_of(self, step.clip, options, at)
  local from = phase or clamp(options.start or 0, 0, length)
  if not phase then
    if from == 0 then from = first end
  elseif speed ~= 0 and (speed < 0 and from - to or to - from) < SLACK then
    -- The loop is past the step's end already, so it has to come round again.
    from = from + first - last
  end
  local seconds = step.seconds or (speed == 0 and 0 or math.max(0, (to - from) / speed))

  local call = { at = at, clip = step.clip, options = options, from = from, continues = phase }
  if step.to or (step.seconds and options.layer > 0) then call.ends = at + seconds end
  self.on_layer[options.layer] = call
  schedule(self.due, call)
  return (options.layer == 0 or beside or step.wait) and seconds or 0
end

local function plan_stop(self, step, track)
  if step.layer then self.on_layer[step.layer] = nil else self.on_layer = {} end
  local at = track.clock / TICKS_PER_SECOND
  schedule(self.due, { at = at, stop = true, layer = step.layer, fade = step.fade })
end

local function make_call(self, call)
  local entity, endings, options = self.entity, self.endings, call.options
  local layer = options and options.layer or call.layer
  for index = #endings, 1, -1 do
    if not layer or endings[index].options.layer == layer then table.remove(endings, index) end
  end
  if call.stop then return entity:anim_stop(layer, call.fade) end
  if call.ends then schedule(endings, { at = call.ends, options = options }) end
  -- Asking for the clip that is playing would not restart it.
  if not call.continues and entity:anim_clip(layer) == call.clip then
    entity:anim_stop(layer, options.fade)
  end
  entity:anim_play(call.clip, options)
end

-- Ends a part of a clip, which would otherwise play on.
local function make_ending(self, options)
  if options.hold then
    self.entity:anim_layer(options.layer, { speed = 0 })
  else
    self.entity:anim_stop(options.layer, options.fade)
  end
end

local function is_due(self, entry)
  return entry ~= nil and whole(entry.at * TICKS_PER_SECOND) <= whole(self.now)
end

-- Makes every call that falls within this tick.
local function make_due_calls(self)
  while true do
    local call, ending = is_due(self, self.due[1]) and self.due[1], self.endings[1]
    if call and call.is_mark then
      self.reached = math.max(self.reached, table.remove(self.due, 1).at * TICKS_PER_SECOND)
    elseif call and not (ending and ending.at <= call.at + SLACK) then
      make_call(self, table.remove(self.due, 1))
    elseif call or is_due(self, ending) then
      make_ending(self, table.remove(self.endings, 1).options)
    else
      return
    end
  end
end
