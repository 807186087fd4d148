<?xml version="1.0" encoding="UTF-8"?>
<recipe id="healing-draught" station="hearth">
  <ingredients>
    <ingredient item="moss" count="1"/>
    <ingredient item="reed" count="1"/>
    <ingredient item="hide" count="3"/>
  </ingredients>
  <result item="healing-draught" count="2"/>
  <seconds>25</seconds>
</recipe>
