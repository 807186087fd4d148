<?xml version="1.0" encoding="UTF-8"?>
<recipe id="bandage" station="bench">
  <ingredients>
    <ingredient item="bone" count="2"/>
    <ingredient item="reed" count="2"/>
    <ingredient item="salt" count="2"/>
  </ingredients>
  <result item="bandage" count="3"/>
  <seconds>55</seconds>
</recipe>
