<?xml version="1.0" encoding="UTF-8"?>
<recipe id="whetstone" station="bench">
  <ingredients>
    <ingredient item="salt" count="1"/>
    <ingredient item="moss" count="2"/>
  </ingredients>
  <result item="whetstone" count="2"/>
  <seconds>20</seconds>
</recipe>
