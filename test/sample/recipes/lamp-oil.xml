<?xml version="1.0" encoding="UTF-8"?>
<recipe id="lamp-oil" station="bench">
  <ingredients>
    <ingredient item="bone" count="2"/>
    <ingredient item="reed" count="1"/>
  </ingredients>
  <result item="lamp-oil" count="2"/>
  <seconds>60</seconds>
</recipe>
