<?xml version="1.0" encoding="UTF-8"?>
<recipe id="crab-stew" station="hearth">
  <ingredients>
    <ingredient item="salt" count="2"/>
    <ingredient item="hide" count="2"/>
    <ingredient item="bone" count="1"/>
  </ingredients>
  <result item="crab-stew" count="3"/>
  <seconds>60</seconds>
</recipe>
