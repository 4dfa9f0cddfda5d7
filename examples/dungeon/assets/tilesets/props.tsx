<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="66" tileheight="59" tilecount="8" columns="0" objectalignment="bottom">
 <tile id="0"><image source="../art/prop-oak.png" width="52" height="59"/><objectgroup><object id="1" x="21.0" y="48" width="10" height="8"/></objectgroup></tile>
 <tile id="1"><image source="../art/prop-elm.png" width="52" height="59"/><objectgroup><object id="1" x="21.0" y="48" width="10" height="8"/></objectgroup></tile>
 <tile id="2"><image source="../art/prop-maple.png" width="52" height="59"/><objectgroup><object id="1" x="21.0" y="48" width="10" height="8"/></objectgroup></tile>
 <tile id="3"><image source="../art/prop-bush.png" width="24" height="19"/><objectgroup><object id="1" x="5.0" y="8" width="14" height="8"/></objectgroup></tile>
 <tile id="4"><image source="../art/prop-rock.png" width="22" height="17"/><objectgroup><object id="1" x="4.0" y="6" width="14" height="8"/></objectgroup></tile>
 <tile id="5"><image source="../art/prop-pillar.png" width="18" height="32"/><objectgroup><object id="1" x="2.0" y="19" width="14" height="10"/></objectgroup></tile>
 <tile id="6"><image source="../art/prop-tomb.png" width="24" height="21"/><objectgroup><object id="1" x="3.0" y="6" width="18" height="12"/></objectgroup></tile>
 <tile id="7"><image source="../art/prop-hut.png" width="66" height="59"/><objectgroup><object id="1" x="9.0" y="32" width="48" height="24"/></objectgroup></tile>
</tileset>
