<?xml version="1.0" encoding="UTF-8"?>
<recipe id="antidote" station="bench">
  <ingredients>
    <ingredient item="salt" count="4"/>
    <ingredient item="reed" count="4"/>
    <ingredient item="hide" count="4"/>
  </ingredients>
  <result item="antidote" count="1"/>
  <seconds>10</seconds>
</recipe>
