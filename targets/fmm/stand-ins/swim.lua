-- Swims to a spot under water near its owner or home, and rests between trips.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local ARRIVED = 1.5
local STANDSTILL = 0.005 -- blocks a tick

-- An owned pet keeps well inside its follow distance, or follow_owner would cut the trip short.
local function roam_range(c)
    local species = c.pet.species
    if c.pet.wild then return species.roam_radius end
    return math.min(species.roam_radius, 0.8 * species.follow_distance)
end

-- Counts the ticks in a row on which it has got nowhere.
local function count_stuck_ticks(c)
    local has_moved = c.pet:distance_to(c.memory:get('swim_last')) >= STANDSTILL
    c.memory:set('swim_stuck', has_moved and 0 or c.memory:get('swim_stuck') + 1)
    c.memory:set('swim_last', c.pet.position)
end

local function rest(c)
    c.memory:set('swim_next', c.tick + c.settings.rest_ticks + math.random() * c.settings.rest_random_ticks)
end

return ai.module {
    id = 'fmm:pet/swim', revision = 1,
    settings = {
        speed = 0.15,
        min_depth = 0.5,       -- blocks under the surface
        max_depth = 3,
        swim_ticks = 120,      -- the longest trip
        stuck_ticks = 20,      -- without moving, before it gives up
        rest_ticks = 40,
        rest_random_ticks = 60 -- up to this many more
    },
    memories = {
        swim_to = 'position', swim_next = 'integer', swim_until = 'integer',
        swim_last = 'position', swim_stuck = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/swim', priority = 20, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                local anchor = c.pet.anchor
                if c.pet.staying or not anchor or c.tick < (c.memory:get('swim_next') or 0) then return false end
                local to = c.pet:water_point(anchor, roam_range(c), c.settings.min_depth, c.settings.max_depth)
                if to then c.memory:set('swim_to', to) else rest(c) end
                return to ~= nil
            end,
            can_continue = function(c)
                return not c.pet.staying
                    and c.tick < c.memory:get('swim_until')
                    and c.memory:get('swim_stuck') < c.settings.stuck_ticks
                    and c.pet:distance_to(c.memory:get('swim_to')) > ARRIVED
            end,
            start = function(c)
                c.memory:set('swim_until', c.tick + c.settings.swim_ticks)
                c.memory:set('swim_last', c.pet.position)
                c.memory:set('swim_stuck', 0)
            end,
            tick = function(c)
                count_stuck_ticks(c)
                c.pet:steer_to(c.memory:get('swim_to'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('swim_to')
                c.memory:forget('swim_until')
                rest(c)
            end
        }
    }
}
