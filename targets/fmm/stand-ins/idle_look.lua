-- Turns to watch a nearby player for a moment, now and then.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local SEARCH_TICKS = 20
local REFRESH_TICKS = 5

-- Notes where the nearest player's eyes are. False if nobody is in range.
local function spot_player(c)
    local player = c.perception:nearest_player(c.settings.range)
    if not player then
        c.memory:forget('idle_look_at')
        return false
    end
    c.memory:set('idle_look_at', player:get_eye_location())
    c.memory:set('idle_look_refresh', c.tick + REFRESH_TICKS)
    return true
end

return ai.module {
    id = 'fmm:pet/idle_look', revision = 1,
    settings = {
        range = 8,
        look_ticks = 40,
        rest_ticks = 100,
        rest_random_ticks = 100 -- up to this many more
    },
    memories = {
        idle_look_next = 'integer', idle_look_until = 'integer',
        idle_look_at = 'position', idle_look_refresh = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/idle_look', priority = 30, probe_interval = 10,
            controls = { ai.controls.look },
            can_start = function(c)
                if c.tick < (c.memory:get('idle_look_next') or 0) then return false end
                c.memory:set('idle_look_next', c.tick + SEARCH_TICKS)
                return spot_player(c)
            end,
            can_continue = function(c)
                return c.tick < c.memory:get('idle_look_until') and c.memory:contains('idle_look_at')
            end,
            start = function(c)
                c.memory:set('idle_look_until', c.tick + c.settings.look_ticks)
            end,
            tick = function(c)
                if c.tick >= c.memory:get('idle_look_refresh') and not spot_player(c) then return end
                c.actuator:look_at(c.memory:get('idle_look_at'))
            end,
            stop = function(c)
                local rest = c.settings.rest_ticks + math.random() * c.settings.rest_random_ticks
                c.memory:set('idle_look_next', c.tick + rest)
                c.memory:forget('idle_look_at')
            end
        }
    }
}
