-- Swells in the rain, and drifts higher, faster and more often until it stops.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local ARRIVED = 0.5
local STANDSTILL = 0.005 -- blocks a tick
local SHORTEST_REST = 10
local SWELL_TICKS = 4

-- An owned pet keeps well inside its follow distance, or follow_owner would cut the trip short.
local function roam_range(c)
    local species = c.pet.species
    if c.pet.wild then return species.roam_radius end
    return math.min(species.roam_radius, 0.8 * species.follow_distance)
end

-- Counts the ticks in a row on which it has got nowhere.
local function count_stuck_ticks(c)
    local has_moved = c.pet:distance_to(c.memory:get('rain_bloom_last')) >= STANDSTILL
    c.memory:set('rain_bloom_stuck', has_moved and 0 or c.memory:get('rain_bloom_stuck') + 1)
    c.memory:set('rain_bloom_last', c.pet.position)
end

local function is_blooming(c)
    return c.pet.raining and not c.pet.staying
end

local function rest(c)
    local s = c.settings
    local ticks = (s.rest_ticks + math.random() * s.rest_random_ticks) / math.max(s.drift_frequency, 0.01)
    c.memory:set('rain_bloom_next', c.tick + math.max(SHORTEST_REST, ticks))
end

return ai.module {
    id = 'fmm:pet/rain_bloom', revision = 1,
    settings = {
        speed_multiplier = 1.4,
        scale_multiplier = 1.25,
        drift_frequency = 2.5, -- divides the rests
        rise = 1,              -- blocks above its usual height
        scale_seconds = 3,     -- to swell or shrink fully
        speed = 0.06,
        drift_ticks = 120,     -- the longest trip
        stuck_ticks = 20,      -- without moving, before it gives up
        rest_ticks = 60,
        rest_random_ticks = 80 -- up to this many more
    },
    memories = {
        rain_bloom_to = 'position', rain_bloom_next = 'integer', rain_bloom_until = 'integer',
        rain_bloom_last = 'position', rain_bloom_stuck = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/rain_bloom', priority = 19, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                local anchor = is_blooming(c) and c.pet.anchor
                if not anchor or c.tick < (c.memory:get('rain_bloom_next') or 0) then return false end
                local to = c.pet:hover_point(anchor, roam_range(c))
                if not to then
                    rest(c)
                    return false
                end
                to.y = to.y + c.settings.rise
                c.memory:set('rain_bloom_to', to)
                return true
            end,
            can_continue = function(c)
                return is_blooming(c)
                    and c.tick < c.memory:get('rain_bloom_until')
                    and c.memory:get('rain_bloom_stuck') < c.settings.stuck_ticks
                    and c.pet:distance_to(c.memory:get('rain_bloom_to')) > ARRIVED
            end,
            start = function(c)
                c.memory:set('rain_bloom_until', c.tick + c.settings.drift_ticks)
                c.memory:set('rain_bloom_last', c.pet.position)
                c.memory:set('rain_bloom_stuck', 0)
            end,
            tick = function(c)
                count_stuck_ticks(c)
                local speed = c.settings.speed * c.settings.speed_multiplier * c.pet.species.speed
                c.pet:steer_to(c.memory:get('rain_bloom_to'), speed)
            end,
            stop = function(c)
                c.memory:forget('rain_bloom_to')
                c.memory:forget('rain_bloom_until')
                rest(c)
            end
        }
    },
    sensors = {
        ai.sensor {
            id = 'fmm:pet/rain_bloom_swell', interval = SWELL_TICKS,
            sense = function(c)
                local full = c.settings.scale_multiplier
                c.pet:scale_toward(c.pet.raining and full or 1, full, c.settings.scale_seconds * 20, SWELL_TICKS)
            end
        }
    }
}
