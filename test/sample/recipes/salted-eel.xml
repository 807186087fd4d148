<?xml version="1.0" encoding="UTF-8"?>
<recipe id="salted-eel" station="hearth">
  <ingredients>
    <ingredient item="moss" count="1"/>
    <ingredient item="reed" count="3"/>
    <ingredient item="bone" count="4"/>
  </ingredients>
  <result item="salted-eel" count="2"/>
  <seconds>55</seconds>
</recipe>
