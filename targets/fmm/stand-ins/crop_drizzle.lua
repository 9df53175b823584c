-- Waters the crop that it hovers over, which sometimes makes it grow.
-- Segue's stand-in for the plugin's module of this name, written from its documented behavior.

return ai.module {
    id = 'fmm:pet/crop_drizzle', revision = 1,
    settings = {
        chance = 0.1,         -- that the crop grows, each time
        interval_seconds = 5, -- at least 1
        depth = 4             -- blocks down to the crop
    },
    memories = { crop_drizzle_next = 'integer' },
    sensors = {
        ai.sensor {
            id = 'fmm:pet/crop_drizzle', interval = 20,
            sense = function(c)
                if c.tick < (c.memory:get('crop_drizzle_next') or 0) then return end
                c.memory:set('crop_drizzle_next', c.tick + math.max(1, c.settings.interval_seconds) * 20)
                c.pet:drizzle(c.settings.depth, c.settings.chance)
            end
        }
    }
}
