-- Catches up with its owner, and teleports when it is far behind or stuck.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

local CLOSE_ENOUGH = 0.6 -- of the follow distance
local ARRIVED = 0.5
local STANDSTILL = 0.005 -- blocks a tick
local TELEPORT_RADIUS = 2

local function may_follow(c)
    return not c.pet.staying and c.pet.owner_location ~= nil
end

local function place_behind_owner(c)
    return c.pet:trail_point(c.settings.trail_back, c.pet.species.hover_height)
end

-- Counts the ticks in a row on which it has got nowhere.
local function count_stuck_ticks(c)
    local last = c.memory:get('follow_owner_last')
    local stuck = 0
    if last and c.pet:distance_to(last) < STANDSTILL then
        stuck = (c.memory:get('follow_owner_stuck') or 0) + 1
    end
    c.memory:set('follow_owner_last', c.pet.position)
    c.memory:set('follow_owner_stuck', stuck)
    return stuck
end

return ai.module {
    id = 'fmm:pet/follow_owner', revision = 1,
    settings = {
        speed = 0.25,
        leash_urgency = 1.6, -- times the speed, beyond the leash distance
        trail_back = 1.5,    -- blocks behind the owner
        stuck_ticks = 60     -- without progress, before it teleports
    },
    memories = { follow_owner_stuck = 'integer', follow_owner_last = 'position' },
    behaviors = {
        ai.behavior {
            id = 'fmm:pet/follow_owner', priority = 10, probe_interval = 4,
            controls = { ai.controls.move, ai.controls.look },
            can_start = function(c)
                return may_follow(c) and c.pet.owner_distance > c.pet.species.follow_distance
            end,
            can_continue = function(c)
                local place = may_follow(c) and place_behind_owner(c)
                if not place then return false end
                return c.pet.owner_distance > CLOSE_ENOUGH * c.pet.species.follow_distance
                    and c.pet:distance_to(place) > ARRIVED
            end,
            tick = function(c)
                local species = c.pet.species
                local is_stuck = count_stuck_ticks(c) >= c.settings.stuck_ticks
                if is_stuck or c.pet.owner_distance > species.teleport_distance then
                    c.memory:set('follow_owner_stuck', 0)
                    if c.pet:teleport_near_owner(TELEPORT_RADIUS) then return end
                end
                local speed = c.settings.speed * species.speed
                if c.pet.owner_distance > species.leash_distance then
                    speed = speed * c.settings.leash_urgency
                end
                local place = place_behind_owner(c)
                if place then c.pet:steer_to(place, speed) end
            end,
            stop = function(c)
                c.memory:forget('follow_owner_stuck')
                c.memory:forget('follow_owner_last')
            end
        }
    }
}
