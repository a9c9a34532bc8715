---@meta
-- The fields that barrow-road declares, for the type checker. In an author's folder, `varn editor` writes these.

---@class varn.Monster
---@field nature string
---@field drops any[]

---@class varn.Weapon
---@field bane integer
