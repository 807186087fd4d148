<?xml version="1.0" encoding="UTF-8"?>
<recipe id="fire-oil" station="bench">
  <ingredients>
    <ingredient item="moss" count="1"/>
    <ingredient item="bone" count="1"/>
  </ingredients>
  <result item="fire-oil" count="1"/>
  <seconds>25</seconds>
</recipe>
