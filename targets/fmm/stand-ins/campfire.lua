-- Circles above a lit campfire nearby, by default only at night.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local ARRIVED = 0.3
local HEIGHT_JITTER = 0.3
local CHECK_TICKS = 20

local function between(low, high)
    return low + math.random() * (high - low)
end

local function wants_fire(c)
    local is_allowed = c.settings.pets
    if c.pet.wild then is_allowed = c.settings.wild end
    return is_allowed and c.pet.settled and (c.pet.night or not c.settings.night_only)
end

-- Moves on to the next point of the ring.
local function hop(c)
    local angle = (c.memory:get('campfire_angle') + between(0.5, 1.2)) % (2 * math.pi)
    -- The fire's position is a corner of its block.
    local point = c.memory:get('campfire_at')
    point.x = point.x + 0.5 + math.cos(angle) * c.settings.ring
    point.z = point.z + 0.5 + math.sin(angle) * c.settings.ring
    point.y = point.y + c.settings.height + between(-HEIGHT_JITTER, HEIGHT_JITTER)
    c.memory:set('campfire_angle', angle)
    c.memory:set('campfire_point', point)
    c.memory:set('campfire_next_point', c.tick + math.random(60, 99))
end

return ai.module {
    id = 'fmm:pet/campfire', revision = 1,
    settings = {
        radius = 12,        -- blocks to search
        height = 2.5,       -- of the ring, above the fire
        ring = 0.8,         -- its radius
        night_only = true,
        wild = true,        -- wild ones do it
        pets = true,        -- owned ones do it
        blocks = { 'CAMPFIRE', 'SOUL_CAMPFIRE' },
        soul_variants = {}, -- models that go only to soul campfires
        search_seconds = 5, -- between searches
        speed = 0.06
    },
    memories = {
        campfire_at = 'position', campfire_point = 'position', campfire_angle = 'number',
        campfire_next_search = 'integer', campfire_next_check = 'integer', campfire_next_point = 'integer'
    },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/campfire', priority = 15, probe_interval = 10,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                if not wants_fire(c) or c.tick < (c.memory:get('campfire_next_search') or 0) then return false end
                local s = c.settings
                local search_ticks = s.search_seconds * 20
                local fire = c.pet:nearest_campfire(s.radius, search_ticks, s.blocks, s.soul_variants, s.height)
                if fire then
                    c.memory:set('campfire_at', fire)
                else
                    c.memory:set('campfire_next_search', c.tick + search_ticks)
                end
                return fire ~= nil
            end,
            can_continue = function(c)
                if not wants_fire(c) then return false end
                if c.tick < c.memory:get('campfire_next_check') then return true end
                c.memory:set('campfire_next_check', c.tick + CHECK_TICKS)
                local s = c.settings
                return c.pet:campfire_usable(c.memory:get('campfire_at'), s.blocks, s.soul_variants, s.height)
            end,
            start = function(c)
                c.memory:set('campfire_next_check', c.tick + CHECK_TICKS)
                c.memory:set('campfire_angle', between(0, 2 * math.pi))
                hop(c)
            end,
            tick = function(c)
                if c.pet:distance_to(c.memory:get('campfire_point')) <= ARRIVED
                    or c.tick >= c.memory:get('campfire_next_point') then
                    hop(c)
                end
                c.pet:steer_to(c.memory:get('campfire_point'), c.settings.speed * c.pet.species.speed)
            end,
            stop = function(c)
                c.memory:forget('campfire_at')
                c.memory:forget('campfire_point')
            end
        }
    }
}
